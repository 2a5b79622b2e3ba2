# Fifteen tools for issues, pull requests and files. The spec is at /swagger.v1.json of your Gitea.
title: Gitea
tokenHelp: Make one under Settings, Applications, and write "token " before it.
unlisted: exclude
probe: userGetCurrent
undo: { none: "Gitea keeps it, so take it back by hand." }
mayIgnoreEmpty: true
# Gitea 1.25 can garble a character of a long body that is sent as UTF-8.
asciiJson: true
arguments:
  owner: { to: path.owner }
  repo: { to: path.repo }
  number: { to: path.index, description: The number of the issue or pull request. }
  text: { to: body.content, encode: base64, description: The whole new text of the file. }
records:
  issue:
    get: issueGetIssue
    searches: [issueListIssues]
    create: issueCreateIssue
    update: issueEditIssue
    delete: issueDelete
    id: number
    name: title
    watch: [comments]
    restore:
      with: { body.assignees: "current.assignees[].login", body.milestone: current.milestone.id }
      except: [assignee]
      clears: [body]
  comment: { get: issueGetComment, create: issueCreateComment, delete: issueDeleteComment }
redact:
  User: [login]
  Label: [id, name]
  Repository: [full_name, description, private, default_branch]
  Issue: [number, title, state, { body: { cutInLists: 200 } }, user, labels, assignees, comments, updated_at]
  PullRequest: [number, title, state, user, head.ref, head.sha, base.ref, mergeable, merged]
  Comment: [id, user, body, created_at]
  ContentsResponse: [path, type, sha, size]
