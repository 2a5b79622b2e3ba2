# yaml-language-server: $schema=../../generated/operation.schema.json
checkWith: folders_tree
tools:
  folders_update:
    description: Rename or move a notebook.
    input:
      folder_id: { like: notebook, to: path.id }
      title: { like: notebookTitle, to: body.title }
      parent_id: { like: parentNotebook, to: body.parent_id }
    atLeastOne: [title, parent_id]
    handler: true
    withoutDialog: proceed
    destructive: false
    output: { spread: true, reread: getFolder }
