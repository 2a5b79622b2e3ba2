# yaml-language-server: $schema=../../generated/operation.schema.json
# Only undo sends this, to give a restored tag back to its links without touching their other tags.
checkWith: search_links
undo: { none: delete_tags removes a restored tag again. }
