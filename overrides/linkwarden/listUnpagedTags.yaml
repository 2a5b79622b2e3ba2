# yaml-language-server: $schema=../../generated/operation.schema.json
# No tool: it stands in for listTags and getTag before 2.14.
tools: {}
