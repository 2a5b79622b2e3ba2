guard: { fetchedUrl: query.url }
cache: false
tools:
  linkding_check_bookmark_url:
    description: >-
      See whether a URL is saved, archived or not, and which auto-tags it would get.
      Linkding fetches the page; the metadata may be that of an error page.
    input: { url: query.url, ignore_cache: query.ignore_cache }
    output: { spread: true }
