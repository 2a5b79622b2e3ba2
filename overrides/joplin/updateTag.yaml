# yaml-language-server: $schema=../../generated/operation.schema.json
current: getTag
undo: { restore: true }
checkWith: tags_list
