# yaml-language-server: $schema=../../generated/operation.schema.json
guard: { fetchedUrl: body.url }
undo:
  inverse: deleteSubscription
  with: { path.id: reply.id }
  caveat: Links that the feed imported stay.
tools:
  create_rss_subscription:
    description: >-
      Subscribe to an RSS or Atom feed. All its dated entries are saved as bookmarks at once, and later ones as
      they appear.
    destructive: false
    handler:
      { uses: [createCollection, deleteSubscription, listCollections, getCollection, listSubscriptions] }
    input:
      name: body.name
      url: body.url
      collection_id: { like: collectionId }
      collection_name: { like: collectionName }
    atMostOne: [collection_id, collection_name]
    output: { as: created }
