import type { Context } from '../../../generated/joplin/handlers.js';
import type { AppVersion } from '../../../generated/runtime/contract.js';
import { messageOf } from '../../../generated/runtime/errors.js';

/** The words of the rule under `errors` in server.yaml. */
const TOO_OLD = /Most tools need Joplin.*/;

/** The API does not tell its version. What gives an old Joplin away is that its notes have no trash column. */
export async function appVersion({ read }: Context): Promise<AppVersion> {
  try {
    await read.listNotes({ query: { fields: 'id,deleted_time', order_by: 'id', limit: 1 } });
    return { lacks: [] };
  } catch (error) {
    const [sentence] = TOO_OLD.exec(messageOf(error)) ?? [];
    if (sentence === undefined) throw error;
    return { lacks: [sentence] };
  }
}
