tuning:
  list all the users:
  reset Bob's password:
  remove the user who left:
  which groups is this user in:
  make a new group:
  what roles does this user have:
  take the admin role away from him:
  get the secret of this client:
  which apps are registered:
  who is logged in to this app right now:
  set up a new realm:
  show failed login attempts:
  add Google as a login provider:
  sign in as this user to see what they see:
  what did the admins change lately:
  show the signing keys:
  make a copy of the browser flow:
  add a claim to the token:
  create a subgroup:
  clear the user cache:
held-out:
  create an account for a new employee:
  disable this user:
  add Alice to the admins group:
  who is in the finance group:
  give this user the manager role:
  define a new role:
  register a new application:
  rotate the client secret:
  log this user out everywhere:
  send the verification email again:
  change the realm's settings:
  unlock a user who is locked out:
  how many users are there:
  remove the user's two-factor device:
  export the realm configuration:
  list the login flows:
  create a client scope:
  kick the user out of the group:
  invite someone to the organization:
  revoke the consent a user gave to an app:
