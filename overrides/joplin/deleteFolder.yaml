# yaml-language-server: $schema=../../generated/operation.schema.json
changes: { to: { deleted_time: 1 } }
confirm:
  { message: "Move the notebook {current.title} to the trash?", dependents: "With it go {dependents}." }
undo: { inverse: [updateFolder, updateNote] }
checkWith: folders_tree
tools:
  folders_delete:
    description: Move a notebook to the trash, with ALL its notes and sub-notebooks.
    input:
      folder_id: { like: notebook, to: path.id }
    handler: { uses: [updateFolder] }
    withoutDialog: proceed
    output:
      {
        with:
          { deleted: { value: true }, id: path.id, permanent: { value: false }, in_trash: { value: true } },
      }
