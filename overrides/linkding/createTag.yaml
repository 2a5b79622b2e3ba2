undo:
  inverse: deleteTag
  with: { path.id: reply.id }
  # A tag has nothing but its name, and one that is in use stays.
  watch: false
tools:
  linkding_create_tag:
    description: Create an unused tag, or get the one of that name. Tagging creates tags by itself.
    input:
      name: { to: body.name, resolve: tagName, description: Spaces become hyphens. }
    output: { as: tag }
