changes: { to: { any_tags: "", all_tags: "", excluded_tags: "" } }
undo:
  inverse: deleteBundle
  with: { path.id: reply.id }
  watch: [name, search, any_tags, all_tags, excluded_tags, filter_unread, filter_shared]
tools:
  linkding_create_bundle:
    description: Create a bundle, a saved filter.
    input:
      name: body.name
      search: { like: bundleSearch }
      any_tags: { like: bundleTags, to: body.any_tags }
      all_tags: { like: bundleTags, to: body.all_tags }
      excluded_tags: { like: bundleTags, to: body.excluded_tags }
      filter_unread: body.filter_unread
      filter_shared: body.filter_shared
      order: { like: bundleOrder }
    output: { as: bundle }
