guard: { fetchedUrl: body.url }
checkWith: linkding_check_bookmark_url
undo:
  inverse: deleteBookmark
  with: { path.id: reply.id }
  watch: [url, title, description, notes, tag_names, is_archived, unread, shared]
  uses: [listAssets, createTag]
tools:
  linkding_create_bookmark:
    description: >-
      Save a URL. A missing title or description comes from the page, even an error page.
      If the URL is already saved, only the fields given change and tags are added.
    handler: { uses: [updateBookmark, listBookmarks, listArchivedBookmarks] }
    input:
      url: body.url
      title: body.title
      description: { like: longText, to: body.description }
      notes: { like: longText, to: body.notes }
      is_archived: body.is_archived
      unread: body.unread
      shared: body.shared
      date_added:
        {
          to: body.date_added,
          type: string,
          minLength: 1,
          resolve: dateAdded,
          description: "ISO date, or time with zone.",
        }
      tag_names: { like: tags, to: body.tag_names, description: Spaces become hyphens. }
      disable_scraping: { like: flag, to: query.disable_scraping, description: Do not fetch the page. }
      disable_html_snapshot: { like: flag, to: query.disable_html_snapshot, description: Take no snapshot. }
    output:
      fields: { bookmark: Bookmark, already_existed: boolean, auto_tags: "string[]?", note: string? }

  linkding_save_bookmarks:
    description: Save many URLs as one change. Those already saved stay as they are.
    handler: { uses: [listBookmarks, listArchivedBookmarks] }
    input:
      bookmarks:
        type: array
        required: true
        minItems: 1
        maxItems: 5000
        items:
          type: object
          required: [url]
          additionalProperties: false
          properties:
            url: { type: string, minLength: 1, maxLength: 2048 }
            title: { type: string, maxLength: 512 }
            description: { type: string, maxLength: 100000 }
            notes: { type: string, maxLength: 100000 }
            tag_names: { type: array, items: { type: string, minLength: 1, maxLength: 64 }, maxItems: 50 }
            is_archived: { type: boolean }
            unread: { type: boolean }
            shared: { type: boolean }
            date_added: { type: string, minLength: 1 }
      tag_names: { like: tags, description: Added to each new bookmark. }
      disable_scraping: { type: boolean, description: "Fetch no titles: much quicker." }
    output:
      fields:
        created_count: integer
        created_ids: integer[]
        already_saved_count: integer
        already_saved_ids: integer[]
        repeated_count: integer?
        note: string?
