# yaml-language-server: $schema=../../generated/operation.schema.json
errors:
  - status: 200
    equals: null
    kind: not-found
    say: Not found. No collection that this account can see has that id; list_collections has them all.
tools:
  get_collection:
    description: Get one collection, with its members' rights.
    input: { collection_id: path.id }
    output: { as: collection, with: { notes: { value: [] } } }
