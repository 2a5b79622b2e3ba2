unseen:
  what do I have to do today:
  add a task to call the dentist:
  mark that task as done:
  push the deadline to Monday:
  throw away this task:
  start a project for the house move:
  what projects do I have:
  archive the finished project:
  assign this to Maria:
  take me off this task:
  stick an urgent label on it:
  which labels can I use:
  say on the task that I am waiting for parts:
  read the discussion on this task:
  attach the invoice to the task:
  make this a subtask of the other one:
  drag the card to the Doing column:
  add a column to the board:
  let my wife see this project:
  get a link so outsiders can view the project:
  put together a team for the renovation:
  kick Paul out of the team:
  copy the whole project for next year:
  save this search for later:
  any new notifications:
  bring my tasks over from Todoist:
  switch on two-factor login:
  change my email address:
  download all my data:
  notify me about changes to this task:
