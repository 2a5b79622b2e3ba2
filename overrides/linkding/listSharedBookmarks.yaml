page: { style: offset, items: results, param: offset, limit: limit, size: 500, total: count }
tools:
  linkding_list_shared_bookmarks:
    description: >-
      List or search what all users share, archived ones too. Owners are not named, and others' bookmarks cannot be edited.
    handler: true
    input:
      q: { like: search, to: query.q }
      limit: { like: limit }
      offset: { like: offset }
      modified_since: { like: time, to: query.modified_since }
      added_since: { like: time, to: query.added_since }
      bundle: { like: bundle }
      sort: query.sort
      shared: query.shared
      unread: query.unread
      user: { to: query.user, resolve: sharingUser, description: "A username, case-sensitive." }
    output:
      fields:
        count: integer
        next?: { path: string, offset: integer, limit: integer }
        previous?: { path: string, offset: integer, limit: integer }
        results: Bookmark[]
