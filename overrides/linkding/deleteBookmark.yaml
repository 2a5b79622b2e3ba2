confirm: { message: "Delete bookmark {path.id}?", dependents: "It has {dependents}, counting snapshots." }
undo:
  inverse: [createBookmark, updateBookmark]
  uses: [listBookmarks, listArchivedBookmarks, listAssets]
  caveat: A restored bookmark has a new id, and no files or snapshots.
tools:
  linkding_delete_bookmark:
    description: Delete a bookmark, erasing its files and snapshots for good. To only hide it, archive it.
    input: { id: path.id }
    output:
      with: { bookmark_id: path.id, deleted: { value: true }, status: { value: 204 } }
