tools:
  linkding_get_bundle:
    description: Get one bundle.
    input: { id: path.id }
    output: { as: bundle }
