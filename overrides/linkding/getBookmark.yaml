tools:
  linkding_get_bookmark:
    description: Get one bookmark, with its whole description and notes.
    input: { id: path.id }
    output: { as: bookmark }
