/**
 * The names, in snake case, of fields that move on with each edit. A caller gives one to say which state they saw, so
 * filling it in would overwrite what they did not see.
 */
export const VERSION =
  /(?:^|_)(?:sha\d*|e_?tag|version|rev|revision)(?:_id|_number|_hash)?$|^(?:generation|checksum|hash|last_commit(?:_id)?|(?:last_)?(?:updated|modified|update)(?:_at|_on|_time|_date)?)$/;
