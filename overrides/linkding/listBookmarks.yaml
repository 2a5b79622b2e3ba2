page: { style: offset, items: results, param: offset, limit: limit, size: 500, total: count }
tools:
  linkding_list_bookmarks:
    description: List or search bookmarks that are not archived.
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

  linkding_changes_since:
    description: >-
      List bookmarks changed or added after a time. Use scope both, or you miss those that were archived.
      Deleted bookmarks and deleted tags leave no trace here.
    handler: { uses: [listArchivedBookmarks] }
    input:
      since: { like: time, required: true }
      field: { type: string, enum: [modified_since, added_since], default: modified_since }
      scope: { type: string, enum: [active, archived, both], default: active }
      limit: { type: integer, minimum: 1, maximum: 1000, default: 100, description: Per page. }
      max_pages: { type: integer, minimum: 1, maximum: 20, default: 5 }
      offset: { type: integer, minimum: 0, description: "To continue, as the note in the result says." }
    output:
      fields:
        since: string
        field: string
        scope: string
        complete: boolean
        pages_fetched: integer
        truncated_scope: string?
        next?: { path: string, offset: integer, limit: integer }
        note: string?
        continue_with?: { scope: string, offset: integer }
        bookmarks: Bookmark[]

  linkding_find_duplicates:
    description: >-
      Group bookmarks of the same page, archived ones too, oldest first. Ignores http or https, www.,
      a trailing slash and tracking parameters. Changes nothing.
    handler: { uses: [listArchivedBookmarks] }
    input:
      q: { like: search, description: Compare only the bookmarks that match this search. }
    output:
      fields:
        scanned: integer
        count: integer
        groups:
          - bookmarks:
              - {
                  id: integer,
                  url: string,
                  tag_names: "string[]?",
                  has_notes: boolean?,
                  is_archived: boolean?,
                }
