effect: update
current: getBookmark
changes: { to: { is_archived: true } }
undo: { inverse: unarchiveBookmark, with: { path.id: path.id }, watch: [is_archived] }
tools:
  linkding_archive_bookmark:
    says: Archive bookmark {id}
    description: Move a bookmark to the archive.
    destructive: false
    input: { id: path.id }
    output:
      with: { bookmark_id: path.id, is_archived: { value: true }, status: { value: 204 } }
