# yaml-language-server: $schema=../../generated/operation.schema.json
page: { style: page, items: items, param: page, limit: limit, size: 100, more: has_more }
errors:
  - {
      status: 500,
      contains: "no such column: is_locked",
      kind: not-found,
      say: This version of Joplin cannot lock notes.,
    }
tools:
  notes_list:
    description: >-
      List notes, of every notebook or directly in one. Filters combine. A body is cut at 2,000 characters.
      The field tags gives a note's tag titles.
    input:
      parent_id: { like: notebook }
      sub_notebooks: { like: subNotebooks }
      tag: { type: string, pattern: '\S', description: Tag title or id }
      todo: { type: string, enum: [open, completed], description: Only such to-dos }
      trash: { type: boolean, description: "List the trash instead, last deleted first" }
      conflicts: { type: boolean, description: List the conflict copies instead }
      order_by:
        {
          type: string,
          enum: [created_time, updated_time, user_created_time, user_updated_time, title, todo_due],
          description: "Default created_time. Joplin shows the user_ dates, so use those for newest or oldest",
        }
      order_dir: { type: string, enum: [ASC, DESC] }
      page: { to: query.page, default: 1 }
      limit: { to: query.limit, default: 20 }
      fields:
        type: string
        default: id,title,parent_id,updated_time
        listOf:
          [
            id,
            title,
            parent_id,
            body,
            tags,
            is_todo,
            todo_due,
            todo_completed,
            source_url,
            author,
            latitude,
            longitude,
            altitude,
            is_conflict,
            markup_language,
            deleted_time,
            created_time,
            updated_time,
            user_created_time,
            user_updated_time,
          ]
    handler: { uses: [listFolderNotes, listTagNotes, listNoteTags, listTags] }
    output:
      fields:
        items:
          [
            {
              "...": Note,
              tags?: "string[]",
              encrypted?: boolean,
              todo_due_iso?: string,
              todo_completed_iso?: string,
            },
          ]
        page: integer
        limit: integer
        has_more: boolean
        next_page: integer?
        hint?: string
