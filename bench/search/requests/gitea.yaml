tuning:
  show me the open issues in this repo:
  close issue 42:
  what pull requests are waiting:
  open a PR from my feature branch:
  get rid of my old test repo:
  who has access to this repo:
  star this repository:
  what branches are there:
  show the latest commits:
  change the contents of a file in the repo:
  tag the issue as a bug:
  add my SSH key:
  find repositories about machine learning:
  add Tom to the developers team:
  protect the main branch from force pushes:
  which files did the PR change:
  hand the repository over to another owner:
  who follows me:
  store a secret for the CI workflows:
  which organizations do I belong to:
held-out:
  file a bug about the login page:
  leave a comment on that issue:
  merge the pull request:
  make a new repository:
  make this repository private:
  give Anna write access to the project:
  fork the project into my account:
  start a new branch off main:
  read the README file:
  publish version 2.0 as a release:
  set up a milestone for next quarter:
  do I have any unread notifications:
  who am I logged in as:
  set up a webhook for pushes:
  approve this pull request:
  log two hours on this issue:
  write a new wiki page:
  stop watching this repository:
  download the repo as a zip:
  remove the branch I just merged:
