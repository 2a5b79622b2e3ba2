# yaml-language-server: $schema=../../generated/operation.schema.json
fields: { param: fields, default: [id, title] }
errors:
  - { status: 404, kind: not-found, say: Tag not found. Get its id from tags_list. }
