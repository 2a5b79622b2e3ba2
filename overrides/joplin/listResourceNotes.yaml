# yaml-language-server: $schema=../../generated/operation.schema.json
page: { style: page, items: items, param: page, limit: limit, size: 100, more: has_more }
