confirm: { message: "Delete asset {path.asset_id} of bookmark {path.bookmark_id}?" }
undo:
  inverse: uploadAsset
  with:
    path.bookmark_id: path.bookmark_id
    body.file.filename: current.display_name
    body.file.mime: current.content_type
  file: { read: downloadAsset, to: body.file }
  caveat: A file comes back as a new upload, with another id and date.
tools:
  linkding_delete_asset:
    description: Delete a file or snapshot. A snapshot cannot be undone.
    input: { bookmark_id: path.bookmark_id, asset_id: path.asset_id }
    output:
      with:
        {
          bookmark_id: path.bookmark_id,
          asset_id: path.asset_id,
          deleted: { value: true },
          status: { value: 204 },
        }
