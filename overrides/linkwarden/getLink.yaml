# yaml-language-server: $schema=../../generated/operation.schema.json
errors:
  - status: 401
    contains: not accessible
    kind: not-found
    say: Not found. No link that this account can see has that id; search_links finds the right one.
tools:
  get_link:
    description: Get one bookmark, with its tags, collection and which preserved copies exist.
    input: { link_id: path.id }
    output: { as: link, with: { notes: { value: [] } } }
