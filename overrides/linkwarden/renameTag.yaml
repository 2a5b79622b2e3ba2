# yaml-language-server: $schema=../../generated/operation.schema.json
lock: all
confirm:
  message: "Rename tag {path.id} to {body.name}? It is on {current._count.links} of the links."
errors:
  - status: 400
    contains: should be unique
    kind: invalid-input
    say: This tag or another already has that name. To join two tags, use merge_tags.
tools:
  rename_tag:
    description: Rename a tag on every link that carries it. If the name is taken, use merge_tags.
    input: { tag_id: path.id, name: body.name }
    output: { as: updated }
