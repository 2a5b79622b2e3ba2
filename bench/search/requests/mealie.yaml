tuning:
  find me a recipe with chicken: [get_all_api_recipes_get]
  write down a new recipe: [create_one_api_recipes_post]
  delete the pancake recipe: [delete_one_api_recipes_slug_delete]
  what's for dinner today: [get_todays_meals_api_households_mealplans_t_1bff6c]
  show this week's meal plan: [get_all_api_households_mealplans_get]
  put milk on the shopping list:
    [create_one_api_households_shopping_items_post, create_many_api_households_shopping_items_c_58d63e]
  start a new grocery list: [create_one_api_households_shopping_lists_post]
  what shopping lists do we have: [get_all_api_households_shopping_lists_get]
  give this recipe five stars: [set_rating_api_users_id_ratings_slug_post]
  change the photo of the recipe:
    [update_recipe_image_api_recipes_slug_image_put, scrape_image_url_api_recipes_slug_image_post]
  what can I cook with what I have: [suggest_recipes_api_recipes_suggestions_get]
  create a cookbook for desserts: [create_one_api_households_cookbooks_post]
  add a vegetarian tag:
    [create_one_api_organizers_tags_post, bulk_tag_recipes_api_recipes_bulk_actions_tag_post]
  add a new unit of measure: [create_one_api_units_post]
  restore from last night's backup: [import_one_api_admin_backups_file_name_rest_7cee12]
  change my password: [update_password_api_users_password_put]
  share a recipe with a friend by link: [create_one_api_shared_recipes_post]
  record that I made this today:
    [update_last_made_api_recipes_slug_last_made_patch, create_one_api_recipes_timeline_events_post]
  what kitchen equipment is listed: [get_all_api_organizers_tools_get]
  see my own profile: [get_logged_in_user_api_users_self_get]
held-out:
  import a recipe from this website:
    [parse_recipe_url_api_recipes_create_url_post, parse_recipe_url_stream_api_recipes_create_2dfd0c]
  show me the lasagna recipe: [get_one_api_recipes_slug_get, get_all_api_recipes_get]
  fix the cooking time on this recipe: [patch_one_api_recipes_slug_patch, update_one_api_recipes_slug_put]
  plan tacos for Friday: [create_one_api_households_mealplans_post]
  take Tuesday's lunch off the plan: [delete_one_api_households_mealplans_item_id_delete]
  tick off the eggs:
    [update_one_api_households_shopping_items_it_699cca, update_many_api_households_shopping_items_put]
  add the ingredients of this recipe to my shopping list:
    [add_recipe_ingredients_to_list_api_househol_0976d3, add_single_recipe_ingredients_to_list_api_h_88cb1e]
  save this recipe to my favorites: [add_favorite_api_users_id_favorites_slug_post]
  leave a note saying it was too salty: [create_one_api_comments_post]
  make a copy of this recipe: [duplicate_one_api_recipes_slug_duplicate_post]
  pick a random meal for tomorrow: [create_random_meal_api_households_mealplans_aad981]
  which categories are there: [get_all_api_organizers_categories_get]
  merge two duplicate foods: [merge_one_api_foods_merge_put]
  back up all the data: [create_one_api_admin_backups_post]
  invite someone to my household:
    [create_invite_token_api_households_invitati_3ad92a, email_invitation_api_households_invitations_f77068]
  who is in my household: [get_household_members_api_households_members_get]
  export my recipes: [bulk_export_recipes_api_recipes_bulk_action_fbebef]
  split this ingredient line into amount and food:
    [parse_ingredient_api_parser_ingredient_post, parse_ingredients_api_parser_ingredients_post]
  generate an API token: [create_api_token_api_users_api_tokens_post]
  set up a webhook for the meal plan: [create_one_api_households_webhooks_post]
