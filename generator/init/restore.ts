// Proposes how undo writes back the fields that a read shows otherwise than an update takes them.
import { formatPath } from '../../templates/runtime/paths.js';
import type { Catalogs } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { declaredFields } from '../model/schema-paths.js';
import { isAlternative, referenceIn, splitValue } from './fields.js';
import type { MergeProposal } from './merge.js';
import { bodyFields, type Family } from './routes.js';
import { looksSecret } from './secrets.js';

export interface RestoreProposal {
  with?: Record<string, string>;
  except?: string[];
  caveat?: string;
}

/** A field that the read lacks needs no entry: the server sees that for itself. */
export function restoreFor(
  { get, update }: Family,
  merges: ReadonlyMap<unknown, MergeProposal | undefined>,
  catalogs: Catalogs,
): RestoreProposal {
  const shown = declaredFields(get.reply, catalogs.replies);
  const isSecret = (name: string): boolean => looksSecret(name, shown.get(name) ?? {}, '', catalogs.replies);
  const sources = new Map<string, string>();
  const except = new Set<string>();
  const taken = new Set<string>();
  for (const write of update) {
    const fields = bodyFields(write, catalogs);
    for (const [name, sent] of fields) {
      const read = shown.get(name);
      taken.add(name);
      if (!read || name === '') continue;
      const { kept, unread } = splitValue(sent, read, catalogs, [name]);
      const source = kept.length === 0 && referenceIn(name, sent, read, catalogs);
      // Only a merge says which parts of an object go back.
      const isWritable = unread.length === 0 && (kept[0]?.length === 1 || merges.get(write) !== undefined);
      // An app may show a secret as a row of stars.
      if (isAlternative(name, fields) || isSecret(name) || !(source || isWritable)) except.add(name);
      else if (source) sources.set(name, source);
    }
  }
  const mapped = [...sources].filter(([name]) => !except.has(name));
  const issued = [...shown.keys()].find(
    (name) => !taken.has(name) && isSecret(name) && /secret$/.test(snakeCase(name)),
  );
  const erased = [...new Set([...merges.values()].flatMap((merge) => merge?.atRisk ?? []))].filter(
    (path) => !mapped.some(([name]) => formatPath([name]) === path),
  );
  const caveats = [
    ...(issued ? ['If an edit issues a new secret, the earlier one does not come back.'] : []),
    ...(erased.length > 0 ? [`If a PUT erases ${erased.join(', ')}, that does not come back.`] : []),
  ];
  return {
    ...(mapped.length > 0 && {
      with: Object.fromEntries(mapped.map(([name, source]) => [formatPath(['body', name]), source])),
    }),
    ...(except.size > 0 && { except: [...except].map((name) => formatPath([name])) }),
    ...(caveats.length > 0 && { caveat: caveats.join(' ') }),
  };
}
