# yaml-language-server: $schema=../../generated/operation.schema.json
errors:
  - status: 403
    contains: sub-collection
    kind: invalid-input
    say: The parent is missing, or this account may not nest under it. Choose one from list_collections. Before Linkwarden 2.14, only its owner may.
undo:
  inverse: deleteCollection
  with: { path.id: reply.id }
  watch: [name, description, color, parentId, isPublic, "members[].userId"]
tools:
  create_collection:
    description: Create a private collection, even if its name is taken. It does not inherit its parent's members.
    input:
      name: body.name
      description: body.description
      parent_id: { to: body.parentId, record: collection }
      color: { to: body.color, minLength: 1 }
    output: { as: created }
