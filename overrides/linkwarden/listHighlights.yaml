# yaml-language-server: $schema=../../generated/operation.schema.json
tools:
  list_highlights:
    description: List the passages that this account highlighted in one bookmark, with their comments.
    input: { link_id: path.id }
    output: { as: highlights, with: { link_id: path.id, count: "#reply" } }
