page: { style: offset, items: results, param: offset, limit: limit, size: 500, total: count }
tools:
  linkding_list_bundles:
    description: List bundles, which are saved filters. Pass one's id as bundle when listing bookmarks.
    input: { limit: { like: limit }, offset: { like: offset } }
