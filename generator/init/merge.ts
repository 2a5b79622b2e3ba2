// Proposes a merge for an update that may reset what it is not given.
import { EACH, formatPath, type Segment } from '../../templates/runtime/paths.js';
import type { Catalogs, Operation } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import {
  componentOf,
  declaredFields,
  findPath,
  itemsOf,
  possibleTypes,
  variantsOf,
} from '../model/schema-paths.js';
import { VERSION } from '../model/versions.js';
import { type JsonSchema, propertyOf } from '../schema/json-schema.js';
import { choicesOf, isAlternative, isRetired, splitValue } from './fields.js';
import { bodyFields, type Family, queryNames, says, subjectOf } from './routes.js';

const PARTIAL =
  'partial(?:ly)?|only_(?:the_)?(?:\\w+_)?(?:fields|properties|attributes)|unchanged|merge_patch';
/** Sending one of these is an act, even with the value that it has. */
const TRANSITION = /^(?:state|status)$/;

export interface MergeProposal {
  keep: string[];
  keepIfPresent: string[];
  skip: string[];
  /** The skipped fields that an update may erase. */
  atRisk: string[];
}

const bodyOf = ({ request }: Operation): JsonSchema => propertyOf(request, 'body') ?? {};

/**
 * Many a PATCH or POST resets what is left out, and a spec seldom tells. One whose body is the record itself is
 * merged, which does no harm where it was not needed. One whose body holds commands is sent as given.
 */
function mayReset(write: Operation, family: Family, catalogs: Catalogs): boolean {
  if (queryNames(write).some((name) => /mask$/.test(name))) return false;
  if (write.endpoint.method === 'PUT') return true;
  const hasPut = family.update.some(
    (other) => other.endpoint.method === 'PUT' && subjectOf(other) === subjectOf(write),
  );
  if (hasPut || says(write, PARTIAL) || /patch/.test(write.endpoint.body?.mediaType ?? '')) return false;
  const schemaOf = (operation: Operation): string | undefined =>
    componentOf(bodyOf(operation), catalogs.requests);
  const shown = declaredFields(family.get.reply, catalogs.replies);
  const fields = [...bodyFields(write, catalogs)].filter(([name]) => !VERSION.test(snakeCase(name)));
  return (
    (schemaOf(write) !== undefined && family.create.some((create) => schemaOf(create) === schemaOf(write))) ||
    fields.every(([name]) => shown.has(name))
  );
}

/** `picks` are the body's fields that say which record is meant. */
export function mergeFor(
  write: Operation,
  family: Family,
  picks: string[],
  catalogs: Catalogs,
): MergeProposal | undefined {
  const { requests, replies } = catalogs;
  const [body, fields] = [bodyOf(write), bodyFields(write, catalogs)];
  const isOneObject = variantsOf(body, requests).filter(({ properties }) => properties).length === 1;
  if (!/^(?:json|form)$/.test(write.endpoint.body?.format ?? '') || fields.has('') || itemsOf(body, requests))
    return undefined;
  if (!isOneObject || fields.size - picks.length < 2 || !mayReset(write, family, catalogs)) return undefined;
  const shown = declaredFields(family.get.reply, replies);
  const isPut = write.endpoint.method === 'PUT';
  const isLeftToCaller = (name: string, field: JsonSchema): boolean => {
    const mayBeRefused =
      choicesOf(field, requests).length > 0 && choicesOf(shown.get(name) ?? {}, replies).length === 0;
    return (
      isAlternative(name, fields) || (!isPut && (TRANSITION.test(name) || isRetired(field) || mayBeRefused))
    );
  };
  const parts = [...fields].map(([name, field]) =>
    picks.includes(name) || isLeftToCaller(name, field)
      ? { kept: [], unread: [[name]] }
      : splitValue(field, shown.get(name), catalogs, [name]),
  );
  const kept = parts.flatMap((part) => part.kept);
  if (kept.length === 0) return undefined;
  const isRequired = (schema: JsonSchema, path: Segment[], side: keyof Catalogs): boolean => {
    const found = findPath(schema, path, catalogs[side]);
    const mayBeNull =
      side === 'replies' && 'schema' in found && possibleTypes(found.schema, replies).includes('null');
    return 'schema' in found && found.required && !mayBeNull;
  };
  // A write that lacks a kept field is refused, so only those that it has always needed, or always gets, are.
  const always = kept.filter(
    (path) =>
      !path.includes(EACH) &&
      (isRequired(family.get.reply, path, 'replies') || isRequired(body, path, 'requests')),
  );
  const skipped: Segment[][] = parts.flatMap((part) => part.unread);
  const isAtRisk = (path: Segment[]): boolean =>
    isPut &&
    (path.length === 1 || !declaredFields(shown.get(String(path[0])) ?? {}, replies).has('id')) &&
    !picks.includes(String(path[0])) &&
    !VERSION.test(snakeCase(String(path.at(-1)))) &&
    !isRequired(body, path, 'requests');
  return {
    keep: always.map(formatPath),
    keepIfPresent: kept.filter((path) => !always.includes(path)).map(formatPath),
    skip: skipped.map(formatPath),
    atRisk: skipped.filter(isAtRisk).map(formatPath),
  };
}
