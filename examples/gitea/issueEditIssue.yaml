tools:
  update_issue:
    description: Edit, close or reopen an issue. Anything left out keeps its value.
    input:
      owner: { like: owner }
      repo: { like: repo }
      index: { like: number }
      title: body.title
      body: body.body
      state: { to: body.state, enum: [open, closed] }
      assignees: body.assignees
    atLeastOne: [title, body, state, assignees]
