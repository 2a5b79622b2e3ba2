// What the records of a bulk change all point to, such as the place that they move to, is not read for each.
import { identityOf } from '../json.js';
import type { PendingRead, ReadSetup } from '../reads/context.js';
import type { Unit } from './change.js';

const RECORDS_PER_ROUND = 50;

/**
 * Gives the reads for the check of each next unit. One round shares its reads of single records, if they are of a
 * kind that no unit writes. The next round looks again, in case they were changed in the app.
 */
export function inRounds(units: readonly Unit[], reads: ReadSetup): () => ReadSetup {
  const written = new Set(units.flatMap(({ steps }) => steps.map(({ operation }) => operation.target?.kind)));
  const replies = new Map<string, Promise<unknown>>();
  const through = ({ operation: { shows, endpoint }, request, send }: PendingRead): Promise<unknown> => {
    if (shows?.how !== 'one' || shows.kinds.some((kind) => written.has(kind))) return send();
    const key = identityOf([endpoint.id, request]);
    const shared = replies.get(key);
    // One failure must not fail a whole round.
    const reply = shared ? shared.catch(send) : send();
    replies.set(key, reply);
    return reply;
  };
  // A write that names no record may change any.
  const sharing = written.has(undefined) ? reads : { ...reads, through };
  let begun = 0;
  return () => {
    if (begun++ % RECORDS_PER_ROUND === 0) replies.clear();
    return sharing;
  };
}
