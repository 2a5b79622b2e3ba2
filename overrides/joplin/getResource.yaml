# yaml-language-server: $schema=../../generated/operation.schema.json
fields:
  { param: fields, default: [id, title, mime, filename, file_extension, size, created_time, updated_time] }
errors:
  - {
      status: 404,
      kind: not-found,
      say: Attachment not found. Get its id from notes_list_resources or resources_list.,
    }
tools:
  resources_get:
    description: An attachment's details, the notes that use it, and the text that Joplin's OCR found in it.
    input:
      resource_id: { like: resource, to: path.id }
    text: true
    handler: { uses: [search, listNotes, listResourceNotes] }
    output:
      fields:
        "...": Resource
        ocr_text?: string
        ocr_state: string
        note_count: integer
        notes: [{ id: string, title: string, in_trash?: boolean, conflict_copy?: boolean, locked?: boolean }]
        notes_incomplete?: string
