# yaml-language-server: $schema=../../generated/operation.schema.json
page: { style: page, items: items, param: page, limit: limit, size: 100, more: has_more }
errors:
  - { status: 404, kind: not-found, say: Note not found. Get its id from search or notes_list. }
tools:
  notes_list_resources:
    description: List the attachments that a note links to.
    input:
      note_id: { like: note, to: path.id }
      page: { to: query.page, default: 1 }
      limit: { to: query.limit, default: 50 }
      fields: { like: resourceFields, to: query.fields }
    # Joplin sorts this list only by a column that is asked for, and this one never changes.
    fixed: { query.order_by: created_time }
