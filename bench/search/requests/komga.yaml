unseen:
  find the Batman comics:
  what should I read next:
  show recently added books:
  which series were updated lately:
  list the books in this series:
  mark this book as read:
  mark the whole series unread:
  show page 5 of this book:
  download this book:
  fix the title of the series:
  change the cover of this book:
  delete this book's file:
  add a library for manga:
  look for new files in the library:
  empty the library's trash:
  make a reading list:
  add a book to my reading list:
  what collections are there:
  which authors do I have:
  are there duplicate books:
  create an account for my daughter:
  change my password:
  who logged in recently:
  generate an API key:
  change the server settings:
