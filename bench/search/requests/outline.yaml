tuning:
  find the page about onboarding:
  show me the vacation policy doc:
  delete this page:
  archive the old roadmap:
  what are my drafts:
  export this document as markdown:
  what collections are there:
  rename the collection:
  share this page publicly:
  leave a comment on the doc:
  see older versions of this document:
  invite a colleague to the workspace:
  make Jane an admin:
  create a group for designers:
  upload an image to the page:
  who has viewed this page:
  who am I signed in as:
  empty the trash:
  remove Kim from the group:
  ask a question about our docs:
held-out:
  write a new document:
  edit the meeting notes:
  move the doc to another collection:
  bring back the page I deleted:
  what did I look at recently:
  import a Word file:
  make a new collection for engineering:
  give Sam access to this collection:
  turn off the public link:
  show the comments on this page:
  star this page:
  who is on the team:
  suspend this user's account:
  add Lee to the marketing group:
  turn this document into a template:
  show the audit log:
  make a copy of this document:
  download everything as a backup:
  show the table of contents of the collection:
  take this page back to draft:
