# yaml-language-server: $schema=../../generated/operation.schema.json
tools:
  list_rss_subscriptions:
    description: List the account's feed subscriptions.
    input: {}
    output: { as: subscriptions, with: { count: "#reply", notes: { value: [] } } }
