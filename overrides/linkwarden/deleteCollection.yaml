# yaml-language-server: $schema=../../generated/operation.schema.json
confirm:
  message: "Delete collection {path.id}?"
  dependents: With it go {dependents}.
undo: { none: "A deleted collection does not come back, nor does anything in it." }
tools:
  delete_collection:
    description: >-
      Delete a collection that you own, for good, with all its sub-collections and all their links and feed
      subscriptions.
    input: { collection_id: path.id }
    output:
      with:
        deleted_collection_id: path.id
        note: { value: "Its sub-collections, links and feed subscriptions went with it." }
