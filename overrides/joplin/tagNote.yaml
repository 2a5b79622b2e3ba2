# yaml-language-server: $schema=../../generated/operation.schema.json
effect: update
undo: { inverse: untagNote, with: { path.id: path.id, path.noteId: body.id } }
checkWith: notes_get
tools:
  tags_add_note:
    description: Put a tag on a note.
    input: { tag_id: { like: tag, to: path.id }, note_id: { like: note, to: body.id } }
    handler: { uses: [getTag, getNote, listNoteTags] }
    destructive: false
    output: { fields: { tag_id: string, note_id: string, attached: boolean } }
