unseen:
  who is subscribed to the newsletter:
  sign up a new reader:
  correct this subscriber's email address:
  remove this subscriber for good:
  never mail this address again:
  move these subscribers to the VIP list:
  load subscribers from a CSV file:
  how is the import going:
  what mailing lists do we have:
  start a list for beta testers:
  rename the list:
  draft a new campaign:
  send the campaign now:
  send me a test of it first:
  how does the campaign look:
  how many people opened it:
  show past campaigns:
  which emails bounced:
  make a new email template:
  use this template by default:
  upload a header image:
  send a receipt to one customer:
  change the SMTP settings:
  show the dashboard numbers:
  give this subscriber a copy of their data:
