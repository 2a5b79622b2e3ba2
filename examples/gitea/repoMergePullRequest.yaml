effect: update
confirm: { message: "Merge pull request {path.index} of {path.owner}/{path.repo}?" }
tools:
  merge_pull:
    input:
      owner: { like: owner }
      repo: { like: repo }
      index: { like: number }
      style: { to: body.Do, enum: [merge, rebase, squash], default: merge }
      head_sha: { to: body.head_commit_id, required: true, description: The head.sha that was reviewed. }
