effect: update
current: getBookmark
changes: { to: { is_archived: false } }
undo: { inverse: archiveBookmark, with: { path.id: path.id }, watch: [is_archived] }
tools:
  linkding_unarchive_bookmark:
    says: Take bookmark {id} out of the archive
    description: Take a bookmark out of the archive.
    destructive: false
    input: { id: path.id }
    output:
      with: { bookmark_id: path.id, is_archived: { value: false }, status: { value: 204 } }
