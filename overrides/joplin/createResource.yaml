# yaml-language-server: $schema=../../generated/operation.schema.json
undo:
  inverse: deleteResource
  with: { path.id: reply.id }
  watch: [title, size]
  caveat: Undo keeps a new attachment that a note links to by then.
tools:
  resources_create:
    description: Upload a file. Then link it from a note with notes_attach_resource.
    input:
      filename: { type: string, pattern: '\S', maxLength: 255, required: true }
      data_base64: { type: string, required: true }
      mime:
        type: string
        pattern: '^[\w.+-]+/[\w.+-]+$'
        default: application/octet-stream
        description: Left at its default, the type follows the file name
      title: { type: string, minLength: 1 }
    handler: { uses: [updateResource] }
    destructive: false
    output: { fields: { "...": Resource } }
