// The kinds of record that a server knows: those that server.yaml declares, and those that `current` implies.
import type { RecordKind } from '../../templates/runtime/operation.js';
import { formatPath, parsePath } from '../../templates/runtime/paths.js';
import type { At } from '../at.js';
import type { RecordOverride } from '../overrides/record.js';
import { coversType, type JsonSchema } from '../schema/json-schema.js';
import { pickingParameters, requiredParameters } from './current.js';
import type { ApiOperation, Operation, Shows } from './model.js';
import { singular } from './naming.js';
import { addRules, type DeclaredRecord } from './record-rules.js';
import type { Redactor } from './redaction.js';
import { findPath, itemsOf, possibleTypes, schemaAt } from './schema-paths.js';
import { operationNamed, type Scope } from './scope.js';

const NAMING_FIELDS = ['title', 'name'];

/** `/repos/{owner}/issues/{index}` gives "issue". */
function nounOf({ endpoint }: ApiOperation): string {
  const segment = endpoint.path.split('/').findLast((part) => part !== '' && !part.includes('{')) ?? '';
  const words = segment.toLowerCase().replace(/[_-]/g, ' ');
  return /^[a-z ]{2,30}$/.test(words) ? singular(words) : 'record';
}

export class Kinds {
  readonly all = new Map<string, RecordKind>();
  /** Those of server.yaml. */
  readonly declared = new Map<string, DeclaredRecord>();
  /** By the id of a read. */
  readonly shows = new Map<string, Shows>();
  /** By the id of the write that creates one. */
  readonly created = new Map<string, RecordKind>();
  readonly #operations: ReadonlyMap<string, Operation>;
  readonly #scope: Scope;
  readonly #redactor: Redactor;

  constructor(operations: ReadonlyMap<string, Operation>, scope: Scope, redactor: Redactor, at: At) {
    this.#operations = operations;
    this.#scope = scope;
    this.#redactor = redactor;
    for (const [name, written] of Object.entries(scope.server.records ?? {}))
      this.#declare(name, written, at.in('records', name));
  }

  /** The kind that a read returns one of. */
  readBy(get: Operation): RecordKind {
    const known = [...this.all.values()].find((kind) => kind.get === get.id);
    if (known) return known;
    const { replies } = this.#scope.catalogs;
    const visible = this.#visibleIn(get.reply);
    const name = NAMING_FIELDS.filter((field) => {
      const found = findPath(get.reply, [field], replies);
      return (
        visible.fields.includes(field) &&
        'schema' in found &&
        coversType(possibleTypes(found.schema, replies), 'string')
      );
    });
    return this.#add({
      kind: get.id,
      noun: nounOf(get),
      get: get.id,
      key: this.#keyOf(get),
      id: 'id',
      name: name.length > 0 ? name : undefined,
      ...visible,
    });
  }

  #add(kind: RecordKind): RecordKind {
    this.all.set(kind.kind, kind);
    if (kind.get !== undefined) this.shows.set(kind.get, { kinds: [kind.kind], how: 'one' });
    return kind;
  }

  /** The id comes last, and is the last parameter of the path where there is one. */
  #keyOf(get: Operation): string[] {
    const inPath = [...get.endpoint.path.matchAll(/\{([^{}]*)\}/g)].map(([, name = '']) =>
      formatPath(['path', name]),
    );
    const writes = [...this.#operations.values()].filter(({ current }) => current?.operation === get.id);
    const optional = pickingParameters(get).filter((path) =>
      writes.some(({ current }) => current && path in current.with),
    );
    return [...new Set([...inPath.toReversed(), ...requiredParameters(get), ...optional])].reverse();
  }

  #visibleIn(schema: JsonSchema): Pick<RecordKind, 'fields' | 'shape'> {
    const tops = this.#redactor
      .fieldsOf(schema)
      .map(({ field }) => String(parsePath(field.from ?? field.to)[0]));
    return { fields: [...new Set(tops)], shape: this.#redactor.shapeOf(schema) };
  }

  #declare(kind: string, written: RecordOverride, at: At): void {
    const scope = this.#scope;
    const { replies } = scope.catalogs;
    const named = (id: string | undefined, where: At, effect: 'read' | 'write'): Operation | undefined =>
      id === undefined ? undefined : this.#operations.get(operationNamed(scope, id, where, effect)?.id ?? '');
    const [get, list] = [
      named(written.get, at.in('get'), 'read'),
      named(written.list, at.in('list'), 'read'),
    ];
    if ((written.get ?? written.list) === undefined)
      at.error('missing-key', 'A record needs a read that shows it.', 'Add "get", or else "list".');
    if (get && this.shows.has(get.id))
      at.in('get').error('invalid-value', `${get.id} reads another record already.`, 'Join the two records.');
    const schema = get?.reply ?? list?.item ?? (list && itemsOf(list.reply, replies));
    const visible = this.#visibleIn(schema ?? {});
    const field = (path: string, where: At): boolean =>
      schema !== undefined && schemaAt(schema, path, replies, where, `The ${kind}`) !== undefined;
    const naming = written.name;
    const name = [(typeof naming === 'object' && 'field' in naming ? naming.field : naming) ?? []].flat();
    for (const path of name.filter((one) => field(one, at.in('name')))) {
      if (visible.fields.length === 0 || visible.fields.includes(String(parsePath(path)[0]))) continue;
      at.in('name').error(
        'invalid-value',
        `"${path}" never leaves the server, so it cannot name a ${kind}.`,
        'Name another field, or add it under "redact".',
      );
    }
    for (const [index, path] of (written.sets ?? []).entries()) field(path, at.in('sets', index));
    if (written.id !== undefined) field(written.id, at.in('id'));
    const record = this.#add({
      kind,
      noun: kind.replaceAll('_', ' '),
      get: get?.id,
      key: get ? this.#keyOf(get) : ['path.id'],
      id: written.id ?? 'id',
      name: name.length > 0 ? name : undefined,
      sets: written.sets,
      list: list?.id,
      ...visible,
    });
    const searches = (written.searches ?? []).flatMap(
      (id, index) => named(id, at.in('searches', index), 'read') ?? [],
    );
    const listing = [...new Set(list ? [list, ...searches] : searches)];
    for (const read of listing) {
      const others = this.shows.get(read.id)?.kinds ?? [];
      this.shows.set(read.id, {
        kinds: [...others, kind],
        how: read === list && others.length === 0 && !searches.includes(read) ? 'all' : 'some',
      });
    }
    const creates = [written.create ?? []].flat().flatMap((id) => named(id, at.in('create'), 'write') ?? []);
    for (const { id } of creates) this.created.set(id, record);
    const declared = { kind: record, written, get, list, listing, schema: schema ?? {}, at };
    this.declared.set(kind, declared);
    addRules(declared, creates, this.#operations, scope);
  }
}
