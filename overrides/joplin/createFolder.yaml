# yaml-language-server: $schema=../../generated/operation.schema.json
undo:
  inverse: deleteFolder
  with: { path.id: reply.id }
  watch: [title, parent_id]
  caveat: Undo moves a new notebook to the trash, unless it holds something by then.
checkWith: folders_tree
tools:
  folders_create:
    description: Create a notebook.
    input:
      title: { like: notebookTitle, to: body.title }
      parent_id: { like: parentNotebook, to: body.parent_id }
    output: { spread: true, reread: getFolder }
