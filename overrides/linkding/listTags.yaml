page: { style: offset, items: results, param: offset, limit: limit, size: 500, total: count }
tools:
  linkding_list_tags:
    description: List tags, unused ones too.
    handler: { uses: [listBookmarks, listArchivedBookmarks] }
    input:
      limit: { like: limit }
      offset: { like: offset }
      with_counts:
        { type: boolean, description: "Adds bookmark_count, archived ones too. Reads every bookmark." }
    output:
      fields:
        count: integer
        next?: { path: string, offset: integer, limit: integer }
        previous?: { path: string, offset: integer, limit: integer }
        results: [{ "...": Tag, bookmark_count: integer? }]
