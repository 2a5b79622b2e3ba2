# yaml-language-server: $schema=../../generated/operation.schema.json
fields:
  param: fields
  default:
    [
      id,
      title,
      body,
      parent_id,
      markup_language,
      is_todo,
      todo_due,
      todo_completed,
      source_url,
      author,
      is_conflict,
      encryption_applied,
      deleted_time,
      created_time,
      updated_time,
      user_created_time,
      user_updated_time,
      share_id,
    ]
errors:
  - { status: 404, kind: not-found, say: Note not found. Get its id from search or notes_list. }
tools:
  notes_get:
    description: >-
      Read a note with its tags. For a long one use find, outline or section, or follow next_offset.
      A result marked partial is not the whole body: never write it back as one.
    input:
      note_id: { like: note, to: path.id }
      backlinks: { type: boolean, description: Also list the notes that link here }
      html: { type: boolean, description: Read an HTML note's source instead of its text }
    text: { format: markdown }
    handler: { uses: [listNoteTags, search] }
    output:
      fields:
        "...": Note
        todo_due_iso?: string
        todo_completed_iso?: string
        tags?: [{ id: string, title: string }]
        backlinks?: [{ id: string, title: string }]
