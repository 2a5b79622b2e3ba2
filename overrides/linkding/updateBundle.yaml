tools:
  linkding_update_bundle:
    description: Edit a bundle. Anything left out keeps its value.
    handler: { uses: [replaceBundle] }
    input:
      id: path.id
      name: body.name
      search: { like: bundleSearch }
      any_tags: { like: bundleTags, to: body.any_tags }
      all_tags: { like: bundleTags, to: body.all_tags }
      excluded_tags: { like: bundleTags, to: body.excluded_tags }
      filter_unread: body.filter_unread
      filter_shared: body.filter_shared
      order: { like: bundleOrder }
      replace: { type: boolean, description: "Sends PUT, which needs name. Omitted fields still stay." }
    atLeastOne: [name, search, any_tags, all_tags, excluded_tags, filter_unread, filter_shared, order]
    output: { as: bundle }
