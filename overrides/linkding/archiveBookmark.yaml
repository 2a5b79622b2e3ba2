effect: update
current: getBookmark
undo: { inverse: unarchiveBookmark, with: { path.id: path.id }, watch: [is_archived] }
tools:
  linkding_archive_bookmark:
    description: Move a bookmark to the archive.
    destructive: false
    input: { id: path.id }
    output:
      with: { bookmark_id: path.id, is_archived: { value: true }, status: { value: 204 } }
