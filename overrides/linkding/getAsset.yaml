tools:
  linkding_get_asset:
    description: Get a file's or snapshot's details. file_size is the compressed size.
    input: { bookmark_id: path.bookmark_id, asset_id: path.asset_id }
    output: { as: asset }
