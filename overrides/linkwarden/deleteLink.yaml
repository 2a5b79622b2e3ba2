# yaml-language-server: $schema=../../generated/operation.schema.json
confirm:
  message: "Delete link {path.id}?"
undo:
  inverse: createLink
  with:
    body.url: current.url
    body.name: current.name
    body.description: current.description
    body.collection.id: current.collection.id
    "body.tags[].name": "current.tags[].name"
  caveat: >-
    Only the bookmark itself comes back: its URL, text, tags and collection, under a new id and date.
    Preserved copies, highlights, pin and icon are lost for good.
  uses: [getCollection]
tools:
  delete_link:
    description: Delete a bookmark. Undo cannot restore its date, pin, preserved copies or highlights.
    input: { link_id: path.id }
    output: { with: { deleted_link_id: path.id } }
  bulk_delete_links:
    description: Delete several bookmarks. Undo cannot restore their dates, pins, preserved copies or highlights.
    input:
      link_ids: { like: linkIds, to: ids }
    bulk: true
    output:
      with:
        { deleted_count: "#reply.changed", deleted_link_ids: reply.changed, missing_link_ids: reply.missing }
