# yaml-language-server: $schema=../../generated/operation.schema.json
page: { style: page, items: items, param: page, limit: limit, size: 100, more: has_more }
tools:
  resources_list:
    description: List attachments.
    input:
      page: { to: query.page, default: 1 }
      limit: { to: query.limit, default: 50 }
      fields: { like: resourceFields, to: query.fields }
    fixed: { query.order_by: created_time }
