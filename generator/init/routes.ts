// Groups operations into records by their paths and schemas, since methods vary between APIs.
import { valueAt } from '../load/pointer.js';
import { bareRoute, idParameter, pathParameters } from '../model/addresses.js';
import { type Catalogs, isWrite, type Model, type Operation } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { componentOf, declaredFields, itemsOf } from '../model/schema-paths.js';
import { type JsonSchema, propertyOf } from '../schema/json-schema.js';

export type Role = 'create' | 'update' | 'delete';

/** The operations that seem to be about one kind of record. */
export interface Family extends Record<Role, Operation[]> {
  get: Operation;
  list: Operation | undefined;
}

const VERBS = {
  get: 'get|info|show|view|retrieve',
  list: 'list',
  create: 'create|new|add',
  update: 'update|edit|modify',
  delete: 'delete|remove|destroy',
};
const ENDING_VERB = new RegExp(`[/.:](${Object.values(VERBS).join('|')})$`, 'i');
export const PAGING_PARAMETER =
  /^(?:page|offset|cursor|limit|per_page|page_(?:size|token|number)|skip|first|max)$/;

const verbOf = (operation: Operation): string | undefined => {
  const [, verb] = ENDING_VERB.exec(bareRoute(operation).replace(/\.json$/, '')) ?? [];
  return Object.entries(VERBS).find(([, verbs]) => verbs.split('|').includes(verb?.toLowerCase() ?? ''))?.[0];
};

/** What a path is about: `/notes/{id}/edit` and `/notes/{n}.json` both give `/notes/{}`. */
export function subjectOf(operation: Operation): string {
  return bareRoute(operation)
    .replace(/\.json$/, '')
    .replace(ENDING_VERB, '');
}

const collectionOf = (subject: string): string => subject.replace(/\/\{\}$/, '');
const lastSegment = (subject: string): string => subject.slice(subject.lastIndexOf('/'));

/** Whether its id or its description has one of these words, which are joined by `_`. */
export function says({ id, description }: Operation, words: string): boolean {
  return new RegExp(`(?:^|_)(?:${words})(?:_|$)`).test(snakeCase(`${id} ${description}`));
}

export function isDeprecated({ at }: Operation): boolean {
  return valueAt(at.source.value, [...at.pointer, 'deprecated']) === true;
}

export function mayAnswer({ at }: Operation, status: number): boolean {
  return valueAt(at.source.value, [...at.pointer, 'responses', String(status)]) !== undefined;
}

export function queryNames({ request }: Operation): string[] {
  return Object.keys(propertyOf(request, 'query')?.properties ?? {}).map(snakeCase);
}

export function bodyFields({ request }: Operation, { requests }: Catalogs): Map<string, JsonSchema> {
  return declaredFields(propertyOf(request, 'body') ?? {}, requests);
}

function readsOne(read: Operation, { replies }: Catalogs): boolean {
  return (
    read.endpoint.method === 'GET' &&
    [undefined, 'get'].includes(verbOf(read)) &&
    declaredFields(read.reply, replies).size > 0 &&
    !itemsOf(read.reply, replies) &&
    !queryNames(read).some((name) => PAGING_PARAMETER.test(name))
  );
}

/** For a write to the record's own path. A POST there may be anything, so it must say or show what it is. */
function roleAtRecord(write: Operation, get: Operation, catalogs: Catalogs): string | undefined {
  const { method } = write.endpoint;
  const verb = verbOf(write);
  if (verb !== undefined) return verb;
  if (method !== 'POST') return method === 'DELETE' ? 'delete' : 'update';
  if (says(write, 'updates?|edits?|modify|modifies')) return 'update';
  if (says(write, 'creates?')) return subjectOf(write).endsWith('{}') ? 'create' : undefined;
  const shown = declaredFields(get.reply, catalogs.replies);
  const taken = [...bodyFields(write, catalogs).keys()];
  const isRecord = taken.filter((name) => shown.has(name)).length > taken.length / 2;
  return isRecord && subjectOf(write).endsWith('{}') ? 'update' : undefined;
}

/** For a write to the path above, where an update has the id in its body. */
function roleAtCollection(write: Operation): string | undefined {
  const { method } = write.endpoint;
  const role = verbOf(write) ?? { POST: 'create', PUT: 'update', PATCH: 'update' }[method];
  return role === 'create' && /^(?:search|list|get|find|query|update|edit)_/.test(snakeCase(write.id))
    ? undefined
    : role;
}

export function familiesOf({ operations, catalogs }: Model): Family[] {
  const bySubject = new Map<string, Family>();
  const lists = new Map<string, Operation>();
  for (const read of operations.filter(({ endpoint }) => endpoint.method === 'GET')) {
    const subject = subjectOf(read);
    if (!readsOne(read, catalogs) || (verbOf(read) === undefined && holdsOthers(read, operations)))
      lists.set(subject, read);
    else if (!bySubject.has(subject))
      bySubject.set(subject, { get: read, list: undefined, create: [], update: [], delete: [] });
  }
  const families = [...bySubject.values()];
  const schemaOf = ({ reply }: Operation): string | undefined => componentOf(reply, catalogs.replies);
  const givingSame = (write: Operation): Family[] =>
    families.filter(({ get }) => schemaOf(get) !== undefined && schemaOf(get) === schemaOf(write));
  const writes = operations.filter(isWrite);
  for (const family of families) family.list = lists.get(collectionOf(subjectOf(family.get)));

  // As `/admin/users/{name}` is to `/users/{name}`.
  for (const write of writes.filter(({ endpoint }) => /^(?:PUT|PATCH)$/.test(endpoint.method))) {
    const isSame = ({ get }: Family): boolean =>
      subjectOf(write).endsWith(subjectOf(get)) &&
      subjectOf(get).endsWith('{}') &&
      pathParameters(get).length === pathParameters(write).length;
    const family = givingSame(write).find(isSame);
    if (family && !bySubject.has(subjectOf(write))) bySubject.set(subjectOf(write), family);
  }

  /** Many writes reply with a record that they did not make, so one elsewhere must also say that it creates. */
  const createdElsewhere = (write: Operation): Family | undefined => {
    const subject = subjectOf(write);
    const hasOwnRoute = operations.some(
      (other) => subjectOf(other) === `${subject}/{}` && !isDeprecated(other),
    );
    if (write.endpoint.method !== 'POST' || hasOwnRoute) return undefined;
    if (verbOf(write) !== 'create' && !says(write, 'creates?')) return undefined;
    const fitting = givingSame(write).filter(({ get }) => {
      const collection = subjectOf(get).replace(/(?:\/\{\})+$/, '');
      const isBeside = verbOf(write) === 'create' && collection === subject + lastSegment(collection);
      return collection !== subjectOf(get) && (isBeside || lastSegment(collection) === lastSegment(subject));
    });
    // The record's own home is the shortest path to it. The others only link it to something.
    const depthOf = ({ get }: Family): number => subjectOf(get).split('/').length;
    const [home, other] = fitting.sort((one, another) => depthOf(one) - depthOf(another));
    return home && other && depthOf(home) === depthOf(other) ? undefined : home;
  };

  for (const write of writes) {
    const [own, below] = [bySubject.get(subjectOf(write)), bySubject.get(`${subjectOf(write)}/{}`)];
    const family = own ?? below ?? createdElsewhere(write);
    if (!family) continue;
    const role = own ? roleAtRecord(write, own.get, catalogs) : below ? roleAtCollection(write) : 'create';
    const { get } = family;
    // A read of a part, such as a subscription, may fail while a delete of it would not.
    const hasId = subjectOf(get).endsWith('{}') || idParameter(get)?.startsWith('query.');
    if (role === 'update' || (hasId && (role === 'create' || role === 'delete'))) family[role].push(write);
  }
  return families;
}

/** A list may be wrapped in an object, and then only the path below it tells it from a record. */
function holdsOthers(read: Operation, operations: Operation[]): boolean {
  const below = `${subjectOf(read)}/{}`;
  return (
    !subjectOf(read).endsWith('{}') &&
    operations.some((other) => other.endpoint.method === 'GET' && subjectOf(other) === below)
  );
}
