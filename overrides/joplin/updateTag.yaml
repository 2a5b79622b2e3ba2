# yaml-language-server: $schema=../../generated/operation.schema.json
checkWith: tags_list
