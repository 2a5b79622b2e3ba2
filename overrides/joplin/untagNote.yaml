# yaml-language-server: $schema=../../generated/operation.schema.json
effect: update
changes: { record: note, id: path.noteId }
confirm: false
undo: { inverse: tagNote, with: { path.id: path.id, body.id: path.noteId } }
checkWith: notes_get
tools:
  tags_remove_note:
    says: Take the tag {tag_id} off note {note_id}
    description: Take a tag off a note.
    input: { tag_id: { like: tag, to: path.id }, note_id: { like: note, to: path.noteId } }
    output: { with: { tag_id: path.id, note_id: path.noteId, attached: { value: false } } }
