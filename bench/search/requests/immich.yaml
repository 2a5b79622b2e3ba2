tuning:
  show me all my albums:
  put these photos in the wedding album:
  find photos of a dog on the beach:
  delete these blurry shots:
  share the album with my sister:
  empty the trash:
  who are the people in my photos:
  these two faces are the same person, combine them:
  download the original file:
  what version is the server running:
  where were my photos taken on the map:
  tag these photos as family:
  add a new user account:
  create an API key:
  log me out:
  let my partner see my whole library:
  get the details of this photo:
  group these burst shots into a stack:
  change my profile picture:
  revoke that shared link:
held-out:
  make an album for our holiday:
  take this picture out of the album:
  upload a picture from my phone:
  mark this photo as a favorite:
  make a public link for these pictures:
  bring back the photos I deleted:
  give this person a name:
  show duplicate photos:
  how much disk space is left on the server:
  show my memories from this day:
  rename the album:
  what tags do I have:
  change my password:
  which devices am I logged in on:
  rescan my external library:
  how many photos and videos do I have:
  comment on a shared album:
  are any background jobs running:
  give me a few random photos:
  play this video:
