# It changes every bookmark that has the tag.
lock: all
confirm: { message: "Delete tag {path.id}?", dependents: "It comes off {dependents}." }
undo:
  inverse: [createTag, updateBookmark]
  uses: [getBookmark, listBookmarks, listArchivedBookmarks]
  caveat: A restored tag has a new id.
tools:
  linkding_delete_tag:
    description: Delete a tag, taking it off every bookmark.
    input: { id: path.id }
    output:
      with: { tag_id: path.id, deleted: { value: true }, status: { value: 204 } }

  linkding_merge_tags:
    description: >-
      Merge tags into one, or rename a tag, as one change. Up to 10,000 bookmarks, archived ones too,
      and the bundles that name the old tags get the new one; the old tags are then deleted.
    handler:
      uses:
        [createTag, updateBookmark, updateBundle, listTags, listBundles, listBookmarks, listArchivedBookmarks]
    input:
      tag_names:
        {
          type: array,
          required: true,
          items: { type: string, minLength: 1 },
          minItems: 1,
          maxItems: 50,
          description: The old tags.,
        }
      new_name:
        {
          type: string,
          required: true,
          minLength: 1,
          maxLength: 64,
          resolve: tagName,
          description: A new or an existing tag.,
        }
    output:
      fields:
        {
          tag: Tag,
          matched_count: integer,
          updated_count: integer,
          deleted_tags: "string[]",
          updated_bundle_ids: "integer[]",
        }
