tools:
  linkding_get_tag:
    description: Get one tag.
    input: { id: path.id }
    output: { as: tag }
