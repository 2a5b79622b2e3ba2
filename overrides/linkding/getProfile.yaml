tools:
  linkding_get_profile:
    description: Get the user's preferences and Linkding's version.
    input: {}
    output: { as: profile }
