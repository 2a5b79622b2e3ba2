page: { style: page, param: page, limit: limit, size: 50 }
tools:
  list_issues:
    input:
      owner: { like: owner }
      repo: { like: repo }
      state: query.state
      labels: query.labels
      search: query.q
      page: query.page
    fixed: { query.type: issues }
