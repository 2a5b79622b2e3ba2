// General English, for tool search. A word of one app belongs in that server's `synonyms`.

export type Action = 'get' | 'list' | 'create' | 'update' | 'delete';

/** Words that say nothing of which tool is meant. */
export const FILLER = `a an the of to in on at for from by with and or as into onto about over up out off down
  is are was were be been am do does did have has had can could would should will please want need like
  i me my mine we us our you your he him his she her it its they them their this that these those there here
  what which who whom whose where when how why some any someone something so if then than just now again also
  s t d ll re ve m api`;

/** Verbs that name an action and nothing more. In each list, "_" joins the words of a phrase. */
export const PLAIN_VERBS: Record<Action, string> = {
  get: 'get retrieve read fetch show view see display return tell give_me look_at look_up info details',
  list: 'list all index browse enumerate',
  create: 'create add new make post insert set_up put_in put_into put_on',
  update: 'update edit change modify patch put set alter adjust fix correct',
  delete: 'delete remove destroy erase drop discard get_rid throw_away take_out take_off take_away kick_out',
};

/** Verbs that imply an action, and may also be what a tool is called. */
export const TELLING_VERBS: Record<Action, string> = {
  get: 'check download inspect',
  list: 'find search look_for count',
  create: `write start begin register upload record log save store define generate schedule book send submit
    attach assign give grant invite share leave open connect link import publish let say`,
  update: `rename close reopen mark move enable disable turn_on turn_off switch toggle replace swap configure
    complete finish hide increase decrease raise lower`,
  delete: 'revoke cancel clear purge wipe stop detach unassign unlink disconnect withdraw',
};

export const QUESTION =
  /^(?:what|which|who|whose|where|when|is|are|was|were|(?:do|does|did)(?! an? )|has|have|how (?:many|much))\b/;
export const PARTICLE = /^(?:out|off|on|in|into|away|back|over)$/;

/** Words that hint at what an API calls the caller, and other people. */
export const ONESELF = { said: /^(?:i|my|mine|myself)$/, means: 'me my self current authenticated' };
export const SOMEONE = {
  said: /^(?:who|him|her|someone|somebody|everyone)$/,
  means: 'user member people person',
};

/** Each line holds words that people use for one another. */
export const ALIKE = `
  find search look_for query lookup
  copy duplicate clone
  merge combine join
  restore recover undelete bring_back put_back roll_back revert
  move transfer hand_over relocate
  enable activate turn_on resume
  disable deactivate turn_off suspend pause
  block ban suspend
  run execute trigger start launch
  stop cancel abort end terminate
  check test verify validate
  approve accept confirm
  reject decline deny dismiss refuse
  download export
  upload import attach
  subscribe subscription watch follow notify
  unsubscribe unwatch unfollow
  assign grant give
  link relation connect associate
  repeat recur recurrence
  deadline due
  two_factor 2fa mfa otp totp
  payment transaction
  refresh reload sync rescan
  regenerate rotate renew reset
  suggest recommend
  login log_in sign_in signin auth
  logout log_out sign_out signout
  register sign_up signup
  count how_many number statistic stats total
  user account person people member
  picture photo image avatar
  attachment file upload image
  comment note remark reply discussion say
  note memo
  tag label
  favorite favourite star bookmark
  rating star score
  setting preference configuration config option
  permission access role right
  history revision version
  event activity log audit history
  status health healthy state
  available free unused
  latest recent last newest
  folder directory
  document doc page article
  application app client
  customer client tenant
  hook webhook
  token key credential
  job task
  session logged_in signed_in
  notification alert
  storage disk space
  type kind model
  item entry
  trash bin`;
