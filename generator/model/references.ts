// Which fields of a record hold the id of another, so that the review view can show a name there.
import type { Shared } from '../../templates/runtime/tool.js';
import type { Model } from './model.js';

/** A record's `parent` says so, and so does an argument that takes a record's id and goes into a write's body. */
export function referencesOf({ kinds, tools }: Model): Shared['references'] {
  const parents = Object.values(kinds).flatMap(({ kind, parent }) =>
    parent ? [{ kind, field: parent.field, other: kind }] : [],
  );
  const written = tools.flatMap(({ operation, arguments: rules }) =>
    Object.values(rules).flatMap(({ to = '', record: other }) => {
      const [kind, field] = [operation?.target?.kind, /^body\.(\w+)(?:\.id)?$/.exec(to)?.[1]];
      return kind !== undefined && field !== undefined && other !== undefined ? [{ kind, field, other }] : [];
    }),
  );
  const all = [...written, ...parents].filter(
    ({ kind, field }) => kinds[kind]?.fields.includes(field) && field !== kinds[kind].id,
  );
  const fieldsOf = (kind: string): Record<string, string> =>
    Object.fromEntries(all.filter((one) => one.kind === kind).map(({ field, other }) => [field, other]));
  return Object.fromEntries(all.map(({ kind }) => [kind, fieldsOf(kind)]));
}
