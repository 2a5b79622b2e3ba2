# yaml-language-server: $schema=../../generated/operation.schema.json
confirm: { message: "Erase the attachment {current.title}?", dependents: "It is linked from {dependents}." }
undo: { none: "Attachments have no trash, so the file is erased." }
tools:
  resources_delete:
    description: Erase an attachment for good. Links to it stay in notes, dead.
    input: { resource_id: { like: resource, to: path.id } }
    withoutDialog: proceed
    output: { with: { deleted: { value: true }, id: path.id, permanent: { value: true } } }
