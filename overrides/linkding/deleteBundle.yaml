confirm: { message: "Delete bundle {path.id}? Its bookmarks stay." }
undo:
  inverse: createBundle
  with:
    body.name: current.name
    body.search: current.search
    body.any_tags: current.any_tags
    body.all_tags: current.all_tags
    body.excluded_tags: current.excluded_tags
    body.filter_unread: current.filter_unread
    body.filter_shared: current.filter_shared
  caveat: A restored bundle has a new id, and is last in the order.
tools:
  linkding_delete_bundle:
    description: Delete a bundle. Its bookmarks stay, and the other bundles' order shifts.
    input: { id: path.id }
    output:
      with: { bundle_id: path.id, deleted: { value: true }, status: { value: 204 } }
