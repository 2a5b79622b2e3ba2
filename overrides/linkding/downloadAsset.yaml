tools:
  linkding_download_asset:
    description: >-
      Read a file or snapshot. HTML, PDF and docx come as text; for one fact, use find. A large picture is scaled.
    text: { format: file }
    handler: { uses: [getAsset] }
    input:
      bookmark_id: path.bookmark_id
      asset_id: path.asset_id
      max_chars: { maximum: 100000, default: 32000 }
    output:
      fields:
        bookmark_id: integer
        asset_id: integer
        content_type: string
        content_length: integer?
        filename: string
        included_text: string?
        omitted_reason: string?
        note: string?
