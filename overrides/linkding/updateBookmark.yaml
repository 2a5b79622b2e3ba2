current: getBookmark
guard: { fetchedUrl: body.url }
undo: { restore: true, uses: [createTag] }
tools:
  linkding_update_bookmark:
    description: >-
      Edit a bookmark. Anything left out keeps its value. Auto-tagging rules add their tags on every edit.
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
      Add or remove tags, archive, or mark read on up to 10,000 bookmarks as one change, chosen by ids or by q.
      Other tags and fields stay.
    handler: { uses: [getBookmark, listBookmarks, listArchivedBookmarks, listTags] }
    input:
      ids: { type: array, items: { type: integer, minimum: 1 }, minItems: 1, maxItems: 10000 }
      q:
        {
          like: search,
          minLength: 1,
          description: "A search, as in linkding_list_bookmarks. It covers archived bookmarks too.",
        }
      add_tags: { like: tags }
      remove_tags: { type: array, items: { type: string, minLength: 1 }, maxItems: 50, resolve: tagName }
      is_archived: { type: boolean }
      unread: { type: boolean }
    atLeastOne: [ids, q]
    atMostOne: [ids, q]
    output:
      fields:
        matched_count: integer
        updated_count: integer
        unchanged_count: integer
        not_found_ids: integer[]?
        auto_tagged_ids: integer[]?
        note: string?
