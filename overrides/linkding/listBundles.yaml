page: { style: offset, items: results, param: offset, limit: limit, size: 500, total: count }
tools:
  linkding_list_bundles:
    description: List bundles, the saved filters that bookmark lists take as bundle.
    input: { limit: { like: limit }, offset: { like: offset } }
