# yaml-language-server: $schema=../../generated/operation.schema.json
errors:
  - status: 500
    contains: ENOENT
    kind: not-found
    say: The attachment's file is not on this device. Open it in Joplin, which downloads it, then try again.
  - {
      status: 403,
      contains: locked attachment,
      kind: invalid-input,
      say: The attachment is locked. Only Joplin itself opens it.,
    }
tools:
  resources_read:
    description: Read an attachment. A PDF or docx comes as text, in slices; for one fact, use find. A large picture is scaled.
    input:
      resource_id: { like: resource, to: path.id }
    text: { format: file }
    handler: { uses: [getResource] }
    output: { content: true }
  resources_get_content:
    description: An attachment's bytes as base64. Prefer resources_read.
    input: { resource_id: { like: resource, to: path.id } }
    handler: { uses: [getResource] }
    output:
      budget: false
      fields: { id: string, mime: string, filename: string, size: integer, data_base64: string }
