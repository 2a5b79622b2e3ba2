# yaml-language-server: $schema=../../generated/operation.schema.json
page: { style: cursor, items: links, param: cursor, next: nextCursor }
tools:
  search_links:
    description: >-
      Search or list bookmarks. Every filter and word narrows. Words match title, URL, description and tags,
      and article text if the instance has Meilisearch. count is this page's, unless count_is_total. Pass
      next_cursor as cursor until it is null.
    handler: { uses: [getLink, getTag, listTags, getCollection, listCollections] }
    input:
      query:
        like: query
        description: >-
          Words, "a phrase" and operators: tag: collection: name: url: description: type: (whole value, any
          case), site: (a host and its subdomains), pinned: public: (true or false), before: after: (YYYY-MM-DD).
          ! negates, as in !tag:"to read". !tag:* is untagged. There is no OR.
      collection_id: { like: id, description: Without its sub-collections. }
      tag_id: { like: id }
      pinned_only: { type: boolean }
      exact: { type: boolean, description: "List just what retag_links would choose: no prefixes or typos." }
      sort: { type: string, enum: [date_newest, date_oldest, name_az, name_za], default: date_newest }
      cursor: query.cursor
      limit: { type: integer, minimum: 1, maximum: 100, default: 50 }
    output:
      fields:
        {
          count: integer,
          count_is_total: boolean,
          next_cursor: "integer?",
          links: "Link[]",
          notes: "string[]",
        }
  find_duplicate_links:
    description: >-
      Group bookmarks that point at one page, oldest first. Ignores tracking parameters, www., http or https
      and a trailing slash, but not a #fragment. Changes nothing.
    handler: { uses: [getLink, getTag, listTags, getCollection, listCollections] }
    input:
      query: { like: query }
      collection_id: { like: id }
    output:
      fields:
        checked_count: integer
        count: integer
        groups: [{ links: [{ id: integer, url: "string?", collection_id: integer }] }]
        notes: "string[]"
