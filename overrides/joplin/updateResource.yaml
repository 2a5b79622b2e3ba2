# yaml-language-server: $schema=../../generated/operation.schema.json
current: getResource
undo: { restore: true }
