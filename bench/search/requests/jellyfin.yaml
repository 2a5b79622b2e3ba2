unseen:
  find the movie Alien:
  what was added lately:
  what was I in the middle of watching:
  which episode is next:
  list the seasons of this show:
  mark this film as watched:
  add this album to my favorites:
  recommend something similar:
  make a playlist for running:
  put this song on the playlist:
  pause what is playing in the living room:
  who is watching right now:
  send a message to the TV:
  scan for new files:
  add a folder of music to the server:
  get subtitles in Spanish:
  fix the wrong title of this movie:
  swap the poster for another one:
  delete this episode:
  create a login for my son:
  keep the kids from seeing adult films:
  I forgot my password:
  restart the server:
  show the server logs:
  what plugins are installed:
  what's on TV tonight:
  record this program:
  show the lyrics of this song:
  which genres are there:
  group these films into a box set:
