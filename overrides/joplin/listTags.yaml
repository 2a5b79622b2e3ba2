# yaml-language-server: $schema=../../generated/operation.schema.json
page: { style: page, items: items, param: page, limit: limit, size: 100, more: has_more }
tools:
  tags_list:
    description: List tags.
    input:
      page: { to: query.page, default: 1 }
      limit: { to: query.limit, default: 50 }
      fields:
        to: query.fields
        default: id,title
        listOf: [id, title, parent_id, created_time, updated_time, user_created_time, user_updated_time]
    fixed: { query.order_by: created_time }
