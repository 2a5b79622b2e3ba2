tuning:
  find me a recipe with chicken:
  write down a new recipe:
  delete the pancake recipe:
  what's for dinner today:
  show this week's meal plan:
  put milk on the shopping list:
  start a new grocery list:
  what shopping lists do we have:
  give this recipe five stars:
  change the photo of the recipe:
  what can I cook with what I have:
  create a cookbook for desserts:
  add a vegetarian tag:
  add a new unit of measure:
  restore from last night's backup:
  change my password:
  share a recipe with a friend by link:
  record that I made this today:
  what kitchen equipment is listed:
  see my own profile:
held-out:
  import a recipe from this website:
  show me the lasagna recipe:
  fix the cooking time on this recipe:
  plan tacos for Friday:
  take Tuesday's lunch off the plan:
  tick off the eggs:
  add the ingredients of this recipe to my shopping list:
  save this recipe to my favorites:
  leave a note saying it was too salty:
  make a copy of this recipe:
  pick a random meal for tomorrow:
  which categories are there:
  merge two duplicate foods:
  back up all the data:
  invite someone to my household:
  who is in my household:
  export my recipes:
  split this ingredient line into amount and food:
  generate an API token:
  set up a webhook for the meal plan:
