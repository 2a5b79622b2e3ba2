# yaml-language-server: $schema=../../generated/operation.schema.json
fields: { param: fields, default: [id, title, parent_id, deleted_time, created_time, updated_time, share_id] }
errors:
  - { status: 404, kind: not-found, say: Notebook not found. Get its id from folders_tree. }
