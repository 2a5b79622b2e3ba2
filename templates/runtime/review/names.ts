// Names in place of ids, read from the app for just what is on screen.
import type { ServerState, Touched } from '../change/change.js';
import { kindOf, nameOf } from '../change/question.js';
import type { Context } from '../handler.js';
import type { Described } from '../journal/format.js';
import { isRecord } from '../json.js';
import { fieldOf } from '../paths.js';
import { asRecordId, nameIn } from '../records/address.js';
import { oneLine, shortened } from '../words.js';
import type { FieldContext } from './fields.js';

export type Nameable = Pick<Described, 'kind' | 'id' | 'name'> & Pick<Touched, 'address'>;

const LONGEST_NAME = 200;

export class Names {
  readonly #state: ServerState;
  readonly #context: Context;
  readonly #known = new Map<string, string | undefined>();

  constructor(state: ServerState, context: Context) {
    this.#state = state;
    this.#context = context;
  }

  /** The other records whose ids stand in a record's fields. */
  referencesOf({ kind, before, after }: Described): Nameable[] {
    return Object.entries(this.#state.shared.references[kind] ?? {}).flatMap(([field, other]) =>
      [fieldOf(before, field), fieldOf(after, field)]
        .flat()
        .map((value) => this.#referred(other, value))
        .filter(({ id }) => id),
    );
  }

  /** The value is an id, or as much of the record as the app embeds. */
  #referred(kind: string, value: unknown): Nameable {
    const declared = kindOf(this.#state.shared, { kind });
    return declared && isRecord(value)
      ? { kind, id: asRecordId(fieldOf(value, declared.id)), name: nameIn(declared, value) }
      : { kind, id: asRecordId(value) };
  }

  /** A sheet must show while the app is down, so a name that cannot be read is left out. */
  async learn(records: readonly Nameable[]): Promise<void> {
    const unknown = records.filter(
      ({ id, kind, name }) => id !== undefined && !name && !this.#known.has(`${kind} ${id}`),
    );
    const distinct = new Map(unknown.map((record) => [`${record.kind} ${record.id}`, record]));
    await this.#context.map([...distinct], async ([key, record]) => {
      const read = nameOf({ ...record, effect: 'update' }, this.#context, this.#state.shared);
      this.#known.set(key, await read.catch(() => undefined));
    });
  }

  of({ kind, id, name }: Nameable): string | undefined {
    const found = name ?? this.#known.get(`${kind} ${id}`);
    return found && oneLine(shortened(found, LONGEST_NAME));
  }

  fieldContext(record: Described): FieldContext {
    const { shared } = this.#state;
    return {
      kind: kindOf(shared, record),
      referenceIn: (field) => {
        const kind = fieldOf(shared.references[record.kind], field) as string | undefined;
        if (kind === undefined) return undefined;
        const noun = kindOf(shared, { kind })?.noun ?? kind;
        return { noun, nameOf: (value) => this.of(this.#referred(kind, value)) };
      },
    };
  }
}
