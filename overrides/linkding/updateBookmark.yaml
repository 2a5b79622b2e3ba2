guard: { fetchedUrl: body.url }
undo: { restore: true, uses: [createTag] }
tools:
  linkding_update_bookmark:
    description: >-
      Edit a bookmark. Anything left out keeps its value. Auto-tagging rules apply to every edit.
    handler: { uses: [replaceBookmark, getBookmark, listBookmarks, listArchivedBookmarks] }
    input:
      id: path.id
      url: body.url
      title: body.title
      description: { like: longText, to: body.description }
      notes: { like: longText, to: body.notes }
      is_archived: body.is_archived
      unread: body.unread
      shared: body.shared
      tag_names:
        like: tags
        to: body.tag_names
        description: Replaces all tags. To add or remove some, use linkding_bulk_update.
      replace: { type: boolean, description: "Sends PUT, which needs url. Omitted fields still stay." }
    atLeastOne: [url, title, description, notes, is_archived, unread, shared, tag_names]
    output:
      fields: { bookmark: Bookmark, auto_tags: "string[]?", dropped_tags: "string[]?" }

  linkding_bulk_update:
    description: >-
      Add or remove tags, archive, or mark read on up to 10,000 bookmarks as one change, by ids or q.
      The rest stays.
    handler: { uses: [listBookmarks, listArchivedBookmarks, listTags] }
    input:
      ids: { to: ids, items: { type: integer, minimum: 1 } }
      q:
        like: search
        to: filter.q
        minLength: 1
        description: As in linkding_list_bookmarks, archived ones too.
      add_tags: { like: tags, to: add.tag_names, record: tag }
      remove_tags: { like: tags, to: remove.tag_names, record: tag, items: { type: string, minLength: 1 } }
      is_archived: { to: body.is_archived, type: boolean }
      unread: { to: body.unread, type: boolean }
    bulk:
      says:
        q: the query {value}, in the archive too
        is_archived: { "true": "archive {records}", "false": "take {records} out of the archive" }
        unread: { "true": "mark {records} as unread", "false": "mark {records} as read" }
    output:
      fields:
        matched_count: integer
        updated_count: integer
        unchanged_count: integer
        not_found_ids: integer[]?
        auto_tagged_ids: integer[]?
        note: string?
