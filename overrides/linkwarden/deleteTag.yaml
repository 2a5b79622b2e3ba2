# yaml-language-server: $schema=../../generated/operation.schema.json
current: getTag
lock: all
undo:
  inverse: [upsertTags, updateLinks]
  caveat: A restored tag has a new id.
tools:
  delete_tags:
    description: Delete tags. Their links stay, without them.
    handler: { uses: [getTag] }
    input:
      tag_ids: { like: tagIds }
    output:
      fields: { deleted_count: integer, deleted_tag_ids: "integer[]", missing_tag_ids: "integer[]" }
