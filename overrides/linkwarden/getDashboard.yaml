# yaml-language-server: $schema=../../generated/operation.schema.json
tools:
  get_dashboard:
    description: List the ten newest bookmarks and up to ten pinned ones.
    input: {}
    output: { as: links, with: { count: "#reply", notes: { value: [] } } }
