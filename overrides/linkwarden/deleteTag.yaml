# yaml-language-server: $schema=../../generated/operation.schema.json
lock: all
confirm: { message: "Delete tag {path.id}?", dependents: "That ends {dependents}. The links stay." }
undo:
  inverse: [upsertTags, updateLinks]
  caveat: A restored tag has a new id.
tools:
  delete_tags:
    description: Delete tags. Their links stay, without them.
    input:
      tag_ids: { like: tagIds, to: ids }
    bulk: true
    output:
      with:
        { deleted_count: "#reply.changed", deleted_tag_ids: reply.changed, missing_tag_ids: reply.missing }
