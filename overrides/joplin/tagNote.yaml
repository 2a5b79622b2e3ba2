# yaml-language-server: $schema=../../generated/operation.schema.json
effect: update
changes: { record: note, id: body.id }
undo: { inverse: untagNote, with: { path.id: path.id, path.noteId: body.id } }
checkWith: notes_get
tools:
  tags_add_note:
    says: Put the tag {tag_id} on note {note_id}
    description: Put a tag on a note.
    input: { tag_id: { like: tag, to: path.id }, note_id: { like: note, to: body.id } }
    destructive: false
    output: { with: { tag_id: path.id, note_id: body.id, attached: { value: true } } }
