# yaml-language-server: $schema=../../generated/operation.schema.json
errors:
  - status: 404
    contains: Tag not found
    kind: not-found
    say: Not found. No tag that this account can see has that id; list_tags finds the right one.
tools:
  get_tag:
    description: Get one tag, with its link count and settings.
    input: { tag_id: path.id }
    output: { as: tag, with: { notes: { value: [] } } }
