page: { style: offset, items: results, param: offset, limit: limit, size: 500, total: count }
tools:
  linkding_list_assets:
    description: List a bookmark's files and snapshots. file_size is the compressed size.
    handler: true
    input: { bookmark_id: path.bookmark_id, limit: { like: limit }, offset: { like: offset } }
