tuning:
  list all the users: [get_admin_realms_by_realm_users]
  reset Bob's password: [put_admin_realms_users_reset_password_bc2786]
  remove the user who left: [delete_admin_realms_by_realm_users_by_user_id]
  which groups is this user in: [get_admin_realms_by_realm_users_by_user_id_groups]
  make a new group: [post_admin_realms_by_realm_groups]
  what roles does this user have:
    [
      get_admin_realms_users_role_mappings_d7900d,
      get_admin_realms_users_role_mappings_realm_3faa2d,
      get_users_role_mappings_realm_composite_87593d,
    ]
  take the admin role away from him:
    [delete_realms_users_role_mappings_realm_affe02, delete_role_mappings_clients_by_client_id_41ca9e]
  get the secret of this client: [get_admin_realms_clients_client_secret_e14443]
  which apps are registered: [get_admin_realms_by_realm_clients]
  who is logged in to this app right now: [get_admin_realms_clients_user_sessions_ad3cae]
  set up a new realm: [post_admin_realms]
  show failed login attempts: [get_admin_realms_by_realm_events]
  add Google as a login provider: [post_realms_identity_provider_instances_64d504]
  sign in as this user to see what they see: [post_admin_realms_users_impersonation_267fff]
  what did the admins change lately: [get_admin_realms_by_realm_admin_events]
  show the signing keys: [get_admin_realms_by_realm_keys]
  make a copy of the browser flow: [post_admin_realms_authentication_flows_copy_0ca0b2]
  add a claim to the token:
    [post_realms_clients_protocol_mappers_models_041a6b, post_client_scopes_protocol_mappers_models_5ee306]
  create a subgroup:
    [post_admin_realms_groups_children_383b29, post_realms_organizations_groups_children_e8f9e0]
  clear the user cache: []
held-out:
  create an account for a new employee: [post_admin_realms_by_realm_users]
  disable this user: [put_admin_realms_by_realm_users_by_user_id]
  add Alice to the admins group: [put_admin_realms_users_groups_by_group_id_e74dc8]
  who is in the finance group: [get_admin_realms_groups_members_37f48b]
  give this user the manager role:
    [post_admin_realms_users_role_mappings_realm_0197cf, post_role_mappings_clients_by_client_id_70e9da]
  define a new role: [post_admin_realms_by_realm_roles, post_admin_realms_clients_roles_774720]
  register a new application: [post_admin_realms_by_realm_clients]
  rotate the client secret: [post_admin_realms_clients_client_secret_ba434c]
  log this user out everywhere: [post_admin_realms_by_realm_users_by_user_id_logout]
  send the verification email again: [put_admin_realms_users_send_verify_email_ceb873]
  change the realm's settings: [put_admin_realms_by_realm]
  unlock a user who is locked out: [delete_brute_force_users_by_user_id_7569e6]
  how many users are there: [get_admin_realms_by_realm_users_count]
  remove the user's two-factor device: [delete_users_credentials_by_credential_id_49adfb]
  export the realm configuration: [post_admin_realms_by_realm_partial_export]
  list the login flows: [get_admin_realms_by_realm_authentication_flows]
  create a client scope: [post_admin_realms_by_realm_client_scopes]
  kick the user out of the group: [delete_realms_users_groups_by_group_id_c98fd6]
  invite someone to the organization:
    [post_organizations_members_invite_user_e2e484, post_members_invite_existing_user_e8ea31]
  revoke the consent a user gave to an app: [delete_realms_users_consents_by_client_f8c77b]
