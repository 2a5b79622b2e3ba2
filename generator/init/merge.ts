// Proposes a merge for a PUT whose record a GET returns.
import { EACH, formatPath, type Segment } from '../../templates/runtime/paths.js';
import { requiredParameters } from '../model/current.js';
import type { Catalogs, Operation } from '../model/model.js';
import { declaredFields, findPath, itemsOf, possibleTypes } from '../model/schema-paths.js';
import { type JsonSchema, propertyOf } from '../schema/json-schema.js';
import { isWriteOnly } from './secrets.js';

/** Below this depth a value is sent back whole, which also ends a recursive schema. */
const DEEPEST = 4;

export interface MergeProposal {
  read: Operation;
  /** Where the read's id comes from, when the PUT has it in its body. */
  with: Record<string, string> | undefined;
  keep: string[];
  keepIfPresent: string[];
  /** The body fields that the read does not give in a form that could be sent back. */
  unread: string[];
  /** The body field that names the record. */
  id: string[];
}

interface Split {
  kept: Segment[][];
  unread: Segment[][];
}

function shapeOfPath({ endpoint }: Operation): string {
  return endpoint.path.replace(/\/$/, '');
}

/** The GETs by their path, and by the path above them where only an id follows. */
export class Reads {
  readonly #at = new Map<string, Operation>();
  readonly #below = new Map<string, { read: Operation; parameter: string }>();

  constructor(operations: Operation[]) {
    for (const read of operations.filter(({ endpoint }) => endpoint.method === 'GET')) {
      this.#at.set(shapeOfPath(read), read);
      const [, parent, parameter] = /^(.*)\/\{([^{}]+)\}$/s.exec(shapeOfPath(read)) ?? [];
      if (parent !== undefined && parameter !== undefined) this.#below.set(parent, { read, parameter });
    }
  }

  mergeFor(write: Operation, catalogs: Catalogs): MergeProposal | undefined {
    const body = propertyOf(write.request, 'body');
    if (write.endpoint.method !== 'PUT' || write.endpoint.body?.format !== 'json' || !body) return undefined;
    const fields = declaredFields(body, catalogs.requests);
    if (fields.has('') || itemsOf(body, catalogs.requests)) return undefined;
    const same = this.#at.get(shapeOfPath(write));
    const direct = same && proposal(write, same, body, undefined, catalogs);
    const below = this.#below.get(shapeOfPath(write));
    const field = below && [below.parameter, 'id'].find((name) => fields.has(name));
    if (direct || !below || field === undefined) return direct;
    return proposal(write, below.read, body, { field, parameter: below.parameter }, catalogs);
  }
}

function proposal(
  write: Operation,
  read: Operation,
  body: JsonSchema,
  key: { field: string; parameter: string } | undefined,
  catalogs: Catalogs,
): MergeProposal | undefined {
  const sources = key && { [formatPath(['path', key.parameter])]: formatPath(['body', key.field]) };
  const given = [...requiredParameters(write), ...Object.keys(sources ?? {})];
  if (!requiredParameters(read).every((path) => given.includes(path))) return undefined;
  const split = splitFields(body, read.reply, catalogs, []);
  const others = (paths: Segment[][]): Segment[][] => paths.filter(([first]) => first !== key?.field);
  const kept = others(split.kept);
  if (kept.length === 0) return undefined;
  const isRequired = (schema: JsonSchema, path: Segment[], side: keyof Catalogs): boolean => {
    const found = findPath(schema, path, catalogs[side]);
    return 'schema' in found && found.required;
  };
  const always = kept.filter(
    (path) =>
      !path.includes(EACH) && (isRequired(read.reply, path, 'replies') || isRequired(body, path, 'requests')),
  );
  return {
    read,
    with: sources,
    keep: always.map(formatPath),
    keepIfPresent: kept.filter((path) => !always.includes(path)).map(formatPath),
    unread: others(split.unread).map(formatPath),
    id: key ? [formatPath([key.field])] : [],
  };
}

function splitFields(sent: JsonSchema, read: JsonSchema, catalogs: Catalogs, above: Segment[]): Split {
  const shown = declaredFields(read, catalogs.replies);
  const parts = [...declaredFields(sent, catalogs.requests)].map(([name, field]) =>
    splitValue(field, shown.get(name), catalogs, [...above, name]),
  );
  return { kept: parts.flatMap(({ kept }) => kept), unread: parts.flatMap(({ unread }) => unread) };
}

function splitValue(
  sent: JsonSchema,
  read: JsonSchema | undefined,
  catalogs: Catalogs,
  path: Segment[],
): Split {
  const { requests, replies } = catalogs;
  const whole: Split = { kept: [path], unread: [] };
  const none: Split = { kept: [], unread: [path] };
  if (!read || isWriteOnly(read, replies) || !typesAgree(sent, read, catalogs)) return none;
  if (path.length >= DEEPEST) return whole;

  const [sentItems, readItems] = [itemsOf(sent, requests), itemsOf(read, replies)];
  const [accepted, shown] = [declaredFields(sent, requests), declaredFields(read, replies)];
  let inner: Split;
  if (sentItems && readItems) inner = splitValue(sentItems, readItems, catalogs, [...path, EACH]);
  else if (accepted.size > 0 && shown.size > 0 && !sentItems) inner = splitFields(sent, read, catalogs, path);
  else return whole;
  if (inner.kept.length === 0) return none;
  // A reply often adds fields, such as a link to the record, that a request must not carry.
  const isAlike =
    inner.unread.length === 0 &&
    inner.kept.every(({ length }) => length === path.length + 1) &&
    [...shown.keys()].every((name) => accepted.has(name));
  return isAlike ? whole : inner;
}

function typesAgree(sent: JsonSchema, read: JsonSchema, { requests, replies }: Catalogs): boolean {
  const accepted = possibleTypes(sent, requests).map((type) => (type === 'integer' ? 'number' : type));
  const shown = possibleTypes(read, replies).map((type) => (type === 'integer' ? 'number' : type));
  return accepted.length === 0 || shown.every((type) => type === 'null' || accepted.includes(type));
}
