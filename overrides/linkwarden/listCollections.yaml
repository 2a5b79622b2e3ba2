# yaml-language-server: $schema=../../generated/operation.schema.json
tools:
  list_collections:
    description: List all collections. parentId gives the nesting; linkCount leaves out sub-collections.
    input: {}
    output: { as: collections, with: { count: "#reply", notes: { value: [] } } }
