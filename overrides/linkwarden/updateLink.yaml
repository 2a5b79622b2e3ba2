# yaml-language-server: $schema=../../generated/operation.schema.json
merge:
  keep: [id, name, url, description, collection.id, collection.ownerId, "tags[].name"]
  # These survive when left out. From a member, pinnedBy would make the app ignore the rest.
  skip: [icon, iconWeight, color, pinnedBy]
guard: { fetchedUrl: body.url }
confirm:
  when: { changes: url }
  message: "Point link {path.id} at {body.url}? Its preserved copies will be erased, and undo restores only the URL."
undo: { restore: true, uses: [upsertTags] }
tools:
  update_link:
    description: Edit a bookmark. Anything left out keeps its value.
    input:
      link_id: path.id
      name: body.name
      url:
        {
          to: body.url,
          type: string,
          minLength: 1,
          maxLength: 2048,
          description: A new URL erases the preserved copies.,
        }
      description: body.description
      collection_id: { to: body.collection.id, record: collection }
      tags: { to: "body.tags[].name", maxItems: 50, description: Replaces all of its tags. }
    atLeastOne: [name, url, description, collection_id, tags]
    output: { as: updated, reread: getLink }
  set_link_pinned:
    says: Set the pin of link {link_id} to {pinned}
    description: Pin a bookmark to this account's dashboard, or unpin it.
    destructive: false
    handler: { uses: [getLink, getCurrentUser] }
    input:
      link_id: path.id
      pinned: { type: boolean, required: true }
    output:
      fields: { link_id: integer, pinned: boolean, link: Link }
  bulk_update_links:
    description: Give several bookmarks the same tags, and optionally move them.
    input:
      link_ids: { like: linkIds, to: ids }
      collection_id: { like: collectionId, to: body.collection.id, resolve: collection }
      tags: { like: tagNames, to: "add.tags[].name", record: tag, required: true }
      replace_tags:
        to: replace.tags
        required: true
        description: False adds. True removes all other tags, so with no tags it removes every one.
    bulk:
      uses: [upsertTags]
      says: { collection_id: "move {records} to collection {value}" }
    output:
      with:
        updated_count: "#reply.changed"
        updated_link_ids: reply.changed
        unchanged_link_ids: reply.unchanged
        missing_link_ids: reply.missing
  retag_links:
    description: >-
      Add tags to, remove tags from or move up to 10,000 bookmarks in one call. Choose them by link_ids, or by
      query, collection_id and tag_id, which narrow each other. Other tags stay.
    handler:
      {
        uses:
          [createCollection, searchLinks, getTag, listTags, getCollection, listCollections, getCurrentUser],
      }
    input:
      link_ids: { like: linkIds, to: ids, maxItems: 10000, required: false }
      query: { like: query, to: filter.query, pattern: '\S' }
      collection_id: { like: collectionId, to: filter.collection_id }
      tag_id: { like: id, to: filter.tag_id, record: tag }
      move_to_collection_id: { like: collectionId, to: body.collection.id, resolve: collection }
      move_to_collection_name:
        { like: collectionName, description: "Instead of the id. A name or Parent/Child, created if new." }
      add_tags: { like: tagNames, to: "add.tags[].name", record: tag }
      remove_tags: { like: tagNames, to: "remove.tags[].name", record: tag, description: Case-sensitive. }
    atMostOne: [move_to_collection_id, move_to_collection_name]
    bulk:
      uses: [upsertTags]
      says:
        collection_id: being directly in collection {value}
        tag_id: having tag {value}
        move_to_collection_id: move {records} to collection {value}
    output:
      with:
        matched_count: "#reply.matched"
        updated_count: "#reply.changed"
        unchanged_count: "#reply.unchanged"
        missing_link_ids: reply.missing
