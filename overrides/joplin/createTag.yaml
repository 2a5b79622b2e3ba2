# yaml-language-server: $schema=../../generated/operation.schema.json
undo:
  inverse: deleteTag
  with: { path.id: reply.id }
  watch: [title]
tools:
  tags_create:
    description: Create a tag. If the title exists, that tag is returned.
    input: { title: body.title }
    output: { spread: true }
