// Why a write that looks like a record's must not get the record's policies as they stand.
import { parsePath } from '../../templates/runtime/paths.js';
import { addressFromWrite } from '../model/addresses.js';
import { pickingParameters, requiredParameters } from '../model/current.js';
import type { Catalogs, Operation } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { findPath, possibleTypes } from '../model/schema-paths.js';
import { VERSION } from '../model/versions.js';
import { propertyOf } from '../schema/json-schema.js';
import { bodyFields, type Family, mayAnswer, queryNames, says, subjectOf } from './routes.js';

/** These say how to write, and not which record. */
const MANNER =
  /^(?:(?:update_|field_)?mask|notify\w*|send_\w+|silent|reason|validate_only|allow_missing|upsert|cascade|recursive|content_type|accept\w*|if_\w+|\w*idempoten\w*|\w*request_id|\w*csrf\w*)$/;
/** With one of these, a delete may be for a record in a trash, which the read does not show. */
const FOR_GOOD = /^(?:force|purge|permanent(?:ly)?|hard(?:_delete)?)$/;
const PLACE =
  /^(?:branch|ref|locale|lang|namespace|tenant|env|environment|workspace|scope|region)(?:_id|_name)?$/;
const UPSERT =
  'upserts?|or_creates?|creates?_or|or_add|add_or|or_insert|or_updates?|not_exists?|doesn_t_exist';

const wordsIn = (path: string): string => snakeCase(String(parsePath(path)[1]));

export function parametersOf(operation: Operation): string[] {
  return [...requiredParameters(operation), ...pickingParameters(operation)];
}

/** The read must be of the very record that the write picks. */
export function readDoubt(
  write: Operation,
  get: Operation,
  id: string,
  catalogs: Catalogs,
): string | undefined {
  const { sources, missing } = addressFromWrite(get, write, id, catalogs);
  if (missing.length > 0) return `${get.id} needs ${missing.join(', ')}, which this write does not have`;
  const used = Object.values(sources);
  const picks = (path: string): boolean =>
    path.startsWith('path.') || ![MANNER, FOR_GOOD, VERSION].some((words) => words.test(wordsIn(path)));
  const isSwitch = (path: string): boolean => {
    const found = findPath(get.request, parsePath(path), catalogs.requests);
    return 'schema' in found && possibleTypes(found.schema, catalogs.requests).includes('boolean');
  };
  const unfilled = pickingParameters(get)
    .filter((path) => !Object.hasOwn(sources, path))
    .filter((path) => !isSwitch(path))
    .map(wordsIn);
  const hasPlaces = unfilled.some((name) => PLACE.test(name));
  const inBody = [...bodyFields(write, catalogs).keys()].filter((field) => {
    const name = snakeCase(field);
    return (
      unfilled.includes(name) ||
      (PLACE.test(name) && (hasPlaces || name === 'branch' || write.endpoint.effect === 'delete'))
    );
  });
  const lost = [...parametersOf(write).filter(picks), ...inBody.map((name) => `body.${name}`)].filter(
    (path) => !used.includes(path),
  );
  return lost.length > 0
    ? `it may pick its record by ${lost.join(', ')}, and ${get.id} would not`
    : undefined;
}

/** Whether the write can succeed where the read finds nothing. */
export function worksWithoutRecord(write: Operation, family: Family, catalogs: Catalogs): boolean {
  const names = [...queryNames(write), ...[...bodyFields(write, catalogs).keys()].map(snakeCase)];
  if (mayAnswer(family.get, 204)) return true;
  if (family.delete.includes(write)) return names.some((name) => FOR_GOOD.test(name));
  if (says(write, UPSERT) || names.some((name) => /^(?:allow_missing|upsert)$/.test(name))) return true;
  if (write.endpoint.method === 'PATCH') return false;
  const isPart = !subjectOf(family.get).endsWith('{}') && requiredParameters(family.get).length > 0;
  return isPart || mayAnswer(write, 201) || family.create.length === 0;
}

/** Undo would send the version that the write was given, or none, and either is refused. */
export function versionParameter(write: Operation): string | undefined {
  const isCondition = (path: string): boolean => /^header\.if-/i.test(path);
  return parametersOf(write).find(
    (path) => !path.startsWith('path.') && (isCondition(path) || VERSION.test(wordsIn(path))),
  );
}

/** Undo must never delete a record that was there before. */
export function createDoubt(create: Operation, { get }: Family): string | undefined {
  const isAtOwnPath = subjectOf(create).endsWith('{}') && subjectOf(create) === subjectOf(get);
  const mayReuse =
    says(create, `${UPSERT}|or_returns?|or_get|get_or|returns?_the_existing`) ||
    (mayAnswer(create, 200) && mayAnswer(create, 201)) ||
    (isAtOwnPath && !mayAnswer(create, 409));
  return mayReuse ? 'it may reply with a record that was there before, which undo would delete' : undefined;
}

/** Whether undo can send this delete with nothing but the record's key. */
export function needsOnlyKey(remover: Operation, get: Operation, id: string, catalogs: Catalogs): boolean {
  const used = Object.values(addressFromWrite(get, remover, id, catalogs).sources);
  const body = catalogs.requests.resolve(propertyOf(remover.request, 'body') ?? {});
  const needed = [...requiredParameters(remover), ...(body.required ?? []).map((name) => `body.${name}`)];
  return needed.every((path) => used.includes(path));
}
