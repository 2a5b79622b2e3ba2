# yaml-language-server: $schema=../../generated/operation.schema.json
changes: { record: link, id: body.linkIds, to: {} }
checkWith: get_link
undo: { none: The earlier copies are erased. }
tools:
  delete_link_preservations:
    description: >-
      Erase the preserved copies of several bookmarks for good. The bookmarks stay, and Linkwarden fetches their
      pages again, so this frees no space.
    handler: { uses: [getLink] }
    input:
      link_ids: { like: linkIds }
    output:
      fields:
        deleted_count: integer
        link_ids: "integer[]"
        missing_link_ids: "integer[]"
        without_url_link_ids: "integer[]"
        note: string
