guard: { fetchedUrl: query.url }
cache: false
tools:
  linkding_check_bookmark_url:
    description: >-
      See whether a URL is saved, archived or not, and which auto-tags it would get.
      Fetches the page; metadata may be an error page's.
    input: { url: query.url, ignore_cache: query.ignore_cache }
    output: { spread: true }
