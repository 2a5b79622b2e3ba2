# yaml-language-server: $schema=../../generated/operation.schema.json
merge:
  keep: [id, name, "members[].userId", "members[].canCreate", "members[].canUpdate", "members[].canDelete"]
  skip: [description, color, icon, iconWeight, isPublic, parentId, propagateToSubcollections]
confirm:
  when: { changes: isPublic, to: true }
  message: >-
    Publish collection {path.id}? Anyone could then read its {current._count.links} link(s), their preserved
    copies and its members' names, without signing in.
tools:
  update_collection:
    description: Edit, move or publish a collection that you own. Its members, and anything left out, stay.
    destructive: false
    input:
      collection_id: path.id
      name: body.name
      description: body.description
      parent_id:
        to: body.parentId
        type: integer
        record: collection
        minimum: 0
        description: 0 moves it to the top level.
        values: { 0: root }
      is_public: body.isPublic
      color: body.color
    atLeastOne: [name, description, parent_id, is_public, color]
    output: { as: updated }
