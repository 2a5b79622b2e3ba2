unseen:
  what are people talking about lately:
  start a thread about the new release:
  answer that post:
  fix a mistake in my post:
  take down this spam post:
  like this post:
  lock the thread so nobody can reply:
  change the title of the topic:
  show the most popular topics this month:
  search the forum for backup problems:
  what categories does the forum have:
  add a category for announcements:
  send Nina a private message:
  read my inbox:
  look up the user called jdoe:
  suspend this troll for a week:
  invite a friend by email:
  put these people in the moderators group:
  who is in the staff group:
  which badges has she earned:
  mark my notifications as read:
  upload a logo:
  back up the forum:
  bookmark this topic:
  list the tags:
