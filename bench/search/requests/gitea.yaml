tuning:
  show me the open issues in this repo: [issue_list_issues, issue_search_issues]
  close issue 42: [issue_edit_issue]
  what pull requests are waiting: [repo_list_pull_requests]
  open a PR from my feature branch: [repo_create_pull_request]
  get rid of my old test repo: [repo_delete]
  who has access to this repo: [repo_list_collaborators, repo_get_assignees]
  star this repository: [user_current_put_star]
  what branches are there: [repo_list_branches]
  show the latest commits: [repo_get_all_commits]
  change the contents of a file in the repo: [repo_update_file, repo_change_files]
  tag the issue as a bug: [issue_add_label]
  add my SSH key: [user_current_post_key]
  find repositories about machine learning: [repo_search]
  add Tom to the developers team: [org_add_team_member]
  protect the main branch from force pushes: [repo_create_branch_protection]
  which files did the PR change: [repo_get_pull_request_files]
  hand the repository over to another owner: [repo_transfer]
  who follows me: [user_current_list_followers, user_list_followers]
  store a secret for the CI workflows: [update_repo_secret, update_org_secret, update_user_secret]
  which organizations do I belong to: [org_list_current_user_orgs, org_list_user_orgs]
held-out:
  file a bug about the login page: [issue_create_issue]
  leave a comment on that issue: [issue_create_comment]
  merge the pull request: [repo_merge_pull_request]
  make a new repository: [create_current_user_repo, create_org_repo]
  make this repository private: [repo_edit]
  give Anna write access to the project: [repo_add_collaborator]
  fork the project into my account: [create_fork]
  start a new branch off main: [repo_create_branch]
  read the README file:
    [
      repo_get_raw_file,
      repo_get_contents,
      repo_get_raw_file_or_lfs,
      repo_get_contents_ext,
      repo_get_file_contents,
    ]
  publish version 2.0 as a release: [repo_create_release]
  set up a milestone for next quarter: [issue_create_milestone]
  do I have any unread notifications: [notify_get_list, notify_new_available]
  who am I logged in as: [user_get_current]
  set up a webhook for pushes: [repo_create_hook, org_create_hook, user_create_hook]
  approve this pull request: [repo_create_pull_review, repo_submit_pull_review]
  log two hours on this issue: [issue_add_time]
  write a new wiki page: [repo_create_wiki_page]
  stop watching this repository: [user_current_delete_subscription]
  download the repo as a zip: [repo_get_archive]
  remove the branch I just merged: [repo_delete_branch]
