# yaml-language-server: $schema=../../generated/operation.schema.json
page: { style: page, items: items, param: page, limit: limit, size: 100, more: has_more }
tools:
  search:
    description: >-
      Search notes for word prefixes, all of which must match. Takes "a phrase", -word, any:1, title:, body:, tag:,
      notebook:, type:todo, iscompleted:0, due:, created: and updated: (20250131 or day-7). The index lags;
      a query that starts with / finds exact text at once, as in /- [ ] notebook:Work/Plans tag:x.
      Folders and tags match by whole title, with * as wildcard.
    input:
      query: query.query
      search_type: { type: string, enum: [note, folder, tag], default: note }
      snippets: { type: boolean, description: Add the text around each note's first match }
      lines: { type: boolean, description: "With /, add every matching line" }
      page: { to: query.page, default: 1 }
      limit: { to: query.limit, default: 20 }
      fields:
        {
          type: string,
          minLength: 1,
          default: "id,title,parent_id,updated_time",
          description: "As in the type's list tool. A body is cut at 2,000 characters",
        }
    handler: { uses: [listFolderNotes, listTagNotes] }
    output:
      fields:
        items:
          - "...": Note
            tags?: "string[]"
            icon?: string
            is_shared?: integer
            todo_due_iso?: string
            todo_completed_iso?: string
            snippet?: { offset: integer, text: string }
            lines?: "string[]"
        page: integer
        limit: integer
        has_more: boolean
        next_page: integer?
        hint?: string
