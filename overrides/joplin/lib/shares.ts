import type { Planned } from '../../../generated/joplin/handlers.js';

/**
 * Joplin shows nobody's rights in a share, and trashes notes without checking them, after which it refuses to
 * restore any. An edit is checked, so in a share one that changes nothing goes before the delete.
 */
export function afterProofOfRight(
  { share_id }: { share_id?: string },
  emptyEdit: Planned,
  deletion: Planned,
): Planned[] {
  return share_id ? [emptyEdit, deletion] : [deletion];
}
