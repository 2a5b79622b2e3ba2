# yaml-language-server: $schema=../../generated/operation.schema.json
page: { style: page, items: items, param: page, limit: limit, size: 100, more: has_more }
tools:
  folders_tree:
    description: Every notebook as a tree of id, title and children.
    input:
      root_id: { like: notebook, description: Only this notebook (id or path) and those below it }
    handler: true
    output: { fields: { result: "object[]" } }
  folders_list:
    description: List notebooks, flat.
    input:
      page: { to: query.page, default: 1 }
      limit: { to: query.limit, default: 50 }
      fields:
        to: query.fields
        default: id,title,parent_id
        listOf:
          [
            id,
            title,
            parent_id,
            icon,
            is_shared,
            created_time,
            updated_time,
            user_created_time,
            user_updated_time,
          ]
    fixed: { query.order_by: created_time }
