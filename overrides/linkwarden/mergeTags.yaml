# yaml-language-server: $schema=../../generated/operation.schema.json
checkWith: list_tags
errors:
  # An older app takes "merge" for a tag's id.
  - status: 400
    contains: valid name for the tag
    kind: invalid-input
    say: Merging tags needs Linkwarden 2.13 or later. retag_links can swap one tag for another.
undo:
  inverse: [upsertTags, updateLink, deleteTag]
  caveat: Restored tags have new ids.
tools:
  merge_tags:
    description: >-
      Replace several tags by one, on all their links. If new_name exists they are merged into it, and it keeps
      its settings. The resulting tag always has a new id.
    handler: { uses: [upsertTags, getTag, listTags, getCurrentUser] }
    input:
      tag_ids: { like: tagIds }
      new_name: body.newTagName
    output:
      fields: { merged_tag_ids: "integer[]", new_tag: Tag }
