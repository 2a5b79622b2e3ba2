unseen:
  how much money is in my accounts:
  I spent 12 euros on lunch:
  show last month's transactions:
  correct the amount of that payment:
  delete the double entry:
  open a savings account:
  search for payments to Amazon:
  set up a budget for groceries:
  limit the groceries budget to 400 a month:
  how much did I spend per category:
  add a category for pets:
  which bills are coming up:
  add my rent as a monthly bill:
  start a piggy bank for a bike:
  how are my piggy banks doing:
  make a rule that files coffee under eating out:
  run that rule on old transactions:
  repeat this transfer every month:
  attach the receipt:
  download the receipt:
  which tags have I used:
  turn on the Swiss franc:
  make euro my main currency:
  export my transactions as CSV:
  what did I earn this year:
  give me an overview of my finances:
  link the refund to the purchase:
  what went in and out of the checking account:
  rename the holiday budget:
  what version is this:
