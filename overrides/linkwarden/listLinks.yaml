# yaml-language-server: $schema=../../generated/operation.schema.json
# No tool, as it is deprecated and carries every article whole. lib/listing.ts says what it is for.
page: { style: cursor, param: cursor, last: id }
