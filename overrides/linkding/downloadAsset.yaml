tools:
  linkding_download_asset:
    description: >-
      Read a text file or snapshot; HTML comes as text. For one fact, use find. Other files give only their type and size.
    handler: { uses: [getAsset] }
    input:
      bookmark_id: path.bookmark_id
      asset_id: path.asset_id
      find:
        {
          type: string,
          minLength: 1,
          maxLength: 200,
          pattern: \S,
          description: "Return only the passages with this text, in any case.",
        }
      offset: { type: integer, minimum: 0, description: Where to start. Use next_offset to continue. }
      max_chars: { type: integer, minimum: 1, maximum: 100000, default: 32000 }
    output:
      fields:
        bookmark_id: integer
        asset_id: integer
        content_type: string
        content_length: integer?
        filename: string
        included_text: string?
        omitted_reason: string?
        partial: boolean?
        total_chars: integer?
        offset: integer?
        returned_chars: integer?
        next_offset: integer?
        match_count: integer?
        note: string?
        passages?: [{ offset: integer, text: string }]
