page: { style: page, param: page, limit: limit, size: 50 }
tools: { list_pulls }
