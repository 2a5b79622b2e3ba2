# yaml-language-server: $schema=../../generated/operation.schema.json
confirm:
  { message: "Delete the attachment {current.title}?", dependents: "Links to it were found in {dependents}." }
undo:
  inverse: createResource
  with: { body.props.id: path.id, body.props.title: current.title }
  file: { read: downloadResource, to: body.data, size: current.size }
  uses: [updateResource]
  caveat: An attachment comes back with a new date of last change.
tools:
  resources_delete:
    description: Delete an attachment. Links to it stay in notes, dead. Undo brings back one of up to 20 MB.
    input: { resource_id: { like: resource, to: path.id } }
    withoutDialog: proceed
    output: { with: { deleted: { value: true }, id: path.id, permanent: { value: true } } }
