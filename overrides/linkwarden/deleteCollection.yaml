# yaml-language-server: $schema=../../generated/operation.schema.json
current: getCollection
lock: all
confirm:
  message: "Delete collection {path.id}?"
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
