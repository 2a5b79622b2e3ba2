checkWith: linkding_list_assets
errors:
  - status: 403
    contains: upload is disabled
    kind: upstream-unavailable
    say: This Linkding has uploads switched off with LD_DISABLE_ASSET_UPLOAD. Its administrator can switch them on.
undo:
  inverse: deleteAsset
  with: { path.bookmark_id: path.bookmark_id, path.asset_id: reply.id }
  # An asset cannot be edited.
  watch: []
tools:
  linkding_upload_asset:
    says: Attach the file {file_path} to bookmark {bookmark_id}
    description: Attach a local file of up to 8 MB to a bookmark. file_size is the compressed size.
    input:
      bookmark_id: path.bookmark_id
      file_path:
        { to: body.file, file: 8000000, maxLength: 4096, description: A file under LINKDING_UPLOAD_DIR. }
    output: { as: asset }
