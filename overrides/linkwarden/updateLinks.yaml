# yaml-language-server: $schema=../../generated/operation.schema.json
# Only undo sends this, to give a restored tag back to its links without touching their other tags.
changes: { record: link, id: "body.links[].id" }
checkWith: search_links
undo: { none: A restored tag goes again only by deleting it. }
