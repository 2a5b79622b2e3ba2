tools:
  create_file:
    input:
      owner: { like: owner }
      repo: { like: repo }
      filepath: path.filepath
      text: { like: text }
      message: body.message
      branch: body.branch
      new_branch: body.new_branch
