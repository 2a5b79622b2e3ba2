page: { style: offset, items: results, param: offset, limit: limit, size: 500, total: count }
tools:
  linkding_list_bookmarks:
    description: List or search bookmarks, by default not archived ones.
    handler: { uses: [listArchivedBookmarks] }
    input:
      q:
        like: search
        to: query.q
        description: >-
          Words in the title, description, notes or URL; #tag, "phrase", and, or, not, ( ), !unread, !untagged,
          site:a.org (with subdomains), after:2025-01-31 (saved that UTC day or later), before:. No wildcards.
      include_archived: { type: boolean, description: Cover what linkding_bulk_update would. }
      limit: { like: limit }
      offset: { like: offset }
      modified_since: { like: time, to: query.modified_since }
      added_since: { like: time, to: query.added_since }
      bundle: { like: bundle }
      sort: query.sort
      shared: query.shared
      unread: query.unread
    output:
      fields:
        count: integer
        next?: { path: string, offset: integer, limit: integer }
        previous?: { path: string, offset: integer, limit: integer }
        results: Bookmark[]
        note: string?

  linkding_changes_since:
    description: >-
      List bookmarks changed or added after a time. Use scope both, or you miss archived ones.
      Deleted bookmarks and tags leave no trace.
    handler: { uses: [listArchivedBookmarks] }
    input:
      since: { like: time, required: true }
      field: { type: string, enum: [modified_since, added_since], default: modified_since }
      scope: { type: string, enum: [active, archived, both], default: active }
      limit: { type: integer, minimum: 1, maximum: 1000, default: 100 }
      max_pages: { type: integer, minimum: 1, maximum: 20, default: 5 }
      offset: { type: integer, minimum: 0, description: From continue_with. }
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
      a trailing slash and tracking parameters, but not a #fragment.
    handler: { uses: [listArchivedBookmarks] }
    input:
      q: { like: search, description: Only those that match this search. }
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
        note: string?
