confirm: { message: "Delete asset {path.asset_id} of bookmark {path.bookmark_id}?" }
undo: { none: Linkding erases the file. }
tools:
  linkding_delete_asset:
    description: Delete a file or snapshot for good. This cannot be undone.
    input: { bookmark_id: path.bookmark_id, asset_id: path.asset_id }
    output:
      with:
        {
          bookmark_id: path.bookmark_id,
          asset_id: path.asset_id,
          deleted: { value: true },
          status: { value: 204 },
        }
