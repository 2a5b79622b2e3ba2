# yaml-language-server: $schema=../../generated/operation.schema.json
lock: all
confirm: { message: "Delete the tag {current.title}?", dependents: "It is on {dependents}." }
# Joplin keeps the rows that join a deleted tag to notes, so the same id brings them back.
undo: { inverse: createTag, with: { body.id: path.id, body.title: current.title }, uses: [tagNote] }
checkWith: tags_list
tools:
  tags_delete:
    description: Delete a tag from every note. The notes stay. Tags have no trash.
    input: { tag_id: { like: tag, to: path.id } }
    withoutDialog: proceed
    output: { with: { deleted: { value: true }, id: path.id, permanent: { value: true } } }
  tags_merge:
    description: Merge tags into one, then delete them. With a new title as into, it also renames. Asks first.
    input:
      tags: { like: tagTitles, minItems: 1, required: true, description: Titles or ids of the tags that go }
      into:
        {
          type: string,
          pattern: '\S',
          required: true,
          record: tag,
          description: Title or id of the tag that stays,
        }
    handler: { uses: [listTags, listTagNotes, listNoteTags, listNotes, updateTag, tagNote] }
    output:
      fields: { tag: { id: string, title: string }, merged_tag_ids: "string[]", notes_retagged: integer }
