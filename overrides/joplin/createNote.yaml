# yaml-language-server: $schema=../../generated/operation.schema.json
undo:
  inverse: deleteNote
  with: { path.id: reply.id }
  watch: [title, body, parent_id, is_todo, todo_due, todo_completed]
  caveat: Undo moves a new note to the trash.
checkWith: notes_list
tools:
  notes_create:
    description: Create a Markdown note or to-do. The text is stored as given; no image is downloaded.
    input:
      title: { to: body.title, required: true }
      body: { type: string, required: true }
      parent_id: { like: notebook, description: Notebook id or path. Default is the newest notebook }
      tags: { like: tagTitles }
      is_todo: { type: boolean }
      todo_due: { like: due, minLength: 1 }
      source_url: body.source_url
    handler: { uses: [updateNote, listFolders, listTags, createTag, tagNote] }
    destructive: false
    output:
      omitLong: { body: 2000 }
      fields: { "...": Note, todo_due_iso?: string }
