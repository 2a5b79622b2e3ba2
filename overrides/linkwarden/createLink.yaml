# yaml-language-server: $schema=../../generated/operation.schema.json
guard: { fetchedUrl: body.url }
checkWith: search_links
errors:
  - status: 409
    kind: invalid-input
    say: This URL is already saved, and the account forbids duplicates. search_links finds it.
  - status: 400
    contains: not accessible
    kind: unauthorized
    say: This account may not add links to that collection. Choose another, or ask its owner for the right.
undo:
  inverse: deleteLink
  with: { path.id: reply.id }
  uses: [upsertTags]
  watch: [name, url, description, collectionId, "tags[].name"]
tools:
  create_link:
    description: >-
      Save a bookmark. Linkwarden then fetches and preserves the page. Without a collection it goes to
      Unorganized. New tags are created.
    handler: { uses: [createCollection, listCollections, getCollection, searchLinks] }
    input:
      url: { to: body.url, required: true }
      name: body.name
      description: body.description
      collection_id: { like: collectionId }
      collection_name: { like: collectionName }
      tags: { to: "body.tags[].name", maxItems: 50, required: false }
    atMostOne: [collection_id, collection_name]
    output: { as: created }
  save_links:
    description: >-
      Save up to 5,000 bookmarks in one call. URLs that are already saved, in any collection, are skipped and
      named. Without a collection they go to Unorganized.
    destructive: false
    handler:
      uses:
        [createCollection, upsertTags, searchLinks, listTags, listCollections, getCollection, getCurrentUser]
    input:
      links:
        type: array
        required: true
        minItems: 1
        maxItems: 5000
        items:
          type: object
          required: [url]
          additionalProperties: false
          properties:
            url: { type: string, maxLength: 2048 }
            name: { type: string, maxLength: 2048 }
            description: { type: string, maxLength: 2048 }
            tags: { type: array, items: { type: string, maxLength: 50, pattern: '\S' }, maxItems: 50 }
      collection_id: { like: collectionId }
      collection_name: { like: collectionName }
      tags: { like: tagNames, description: Added to every link. }
    atMostOne: [collection_id, collection_name]
    output:
      fields:
        saved_count: integer
        saved_link_ids: "integer[]"
        collection_id: "integer?"
        already_saved: [{ url: string, link_id: integer }]
        repeated_urls: "string[]"
