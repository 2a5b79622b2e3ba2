unseen:
  search for songs by Adele:
  what is playing now:
  pause the music:
  skip this song:
  go back to the previous track:
  turn the volume down:
  play this album:
  queue this song:
  turn on shuffle:
  switch playback to the kitchen speaker:
  what devices can I play on:
  show my playlists:
  make a playlist for the party:
  add this track to the playlist:
  take that song off the playlist:
  rename the playlist:
  save this album to my library:
  show my liked songs:
  follow this artist:
  who are my top artists:
  what did I listen to earlier:
  what are this band's biggest hits:
  which albums came out this week:
  list the episodes of this podcast:
  suggest music like this:
