tools:
  update_file:
    description: Replace the text of a file. It is refused if the file has changed since its sha was read.
    input:
      owner: { like: owner }
      repo: { like: repo }
      filepath: path.filepath
      text: { like: text }
      sha: body.sha
      message: body.message
      branch: body.branch
