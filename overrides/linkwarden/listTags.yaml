# yaml-language-server: $schema=../../generated/operation.schema.json
page: { style: cursor, items: tags, param: cursor, next: nextCursor }
tools:
  list_tags:
    description: List tags with their link counts and settings. Pass next_cursor as cursor until it is null.
    input:
      search: query.search
      sort:
        to: query.sort
        description: The order.
        default: date_newest
        values:
          {
            date_newest: 0,
            date_oldest: 1,
            name_az: 2,
            name_za: 3,
            link_count_high_low: 4,
            link_count_low_high: 5,
          }
      cursor: query.cursor
    output: { as: tags, with: { notes: { value: [] } } }
