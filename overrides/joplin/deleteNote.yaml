# yaml-language-server: $schema=../../generated/operation.schema.json
changes: { to: { deleted_time: 1 } }
confirm: { message: "Move the note {current.title} to the trash?" }
undo: { inverse: [updateNote, updateFolder] }
tools:
  notes_delete:
    description: Move a note to the trash. notes_restore brings it back.
    input: { note_id: { like: note, to: path.id } }
    handler: { uses: [updateNote] }
    withoutDialog: proceed
    output:
      {
        with:
          { deleted: { value: true }, id: path.id, permanent: { value: false }, in_trash: { value: true } },
      }
