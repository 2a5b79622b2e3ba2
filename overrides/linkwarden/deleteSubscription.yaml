# yaml-language-server: $schema=../../generated/operation.schema.json
changes: { record: feed_subscription, id: path.id, effect: delete }
checkWith: list_rss_subscriptions
confirm:
  message: "End feed subscription {path.id}? The links that it saved stay."
undo: { none: Subscribing again would save every entry of the feed a second time. }
tools:
  delete_rss_subscription:
    description: End a feed subscription. The links that it saved stay.
    input: { rss_subscription_id: path.id }
    output:
      with:
        deleted_rss_subscription_id: path.id
        note: { value: The links that it saved stay. }
