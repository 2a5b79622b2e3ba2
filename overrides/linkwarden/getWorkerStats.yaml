# yaml-language-server: $schema=../../generated/operation.schema.json
cache: false
errors:
  - status: 403
    contains: Forbidden
    kind: unauthorized
    say: Only the instance's administrator can see the queue. get_link shows whether one link is preserved.
  - status: 404
    kind: invalid-input
    say: This needs Linkwarden 2.14 or later. get_link shows whether one link is preserved.
tools:
  get_worker_stats:
    description: Count the instance's links that wait to be preserved or indexed. For the administrator only.
    input: {}
    output: { spread: true }
