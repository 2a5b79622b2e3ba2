// Names in place of ids, read from the app for just what is on screen.
import type { ServerState, Touched } from '../change/change.js';
import { kindOf, nameOf } from '../change/question.js';
import type { Context, RecordId } from '../handler.js';
import type { Described } from '../journal/format.js';
import { fieldOf } from '../paths.js';
import { asRecordId } from '../records/address.js';
import { oneLine, shortened } from '../words.js';
import type { FieldContext } from './fields.js';
import type { Piece } from './sheet.js';

type Nameable = Pick<Described, 'kind' | 'id' | 'name'> & Pick<Touched, 'address'>;

const LONGEST_NAME = 200;
/** Each may cost a read of the app. */
const MOST_IN_SENTENCES = 30;
/** A number could as well be a count, so only a long id gives way to its name. */
const LONG_ID = /"?\b([0-9a-f][0-9a-f-]{15,})\b"?/g;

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
        .flatMap((id) => (asRecordId(id) ? { kind: other, id: id as RecordId } : [])),
    );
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
        return { noun, nameOf: (id) => this.of({ kind, id: asRecordId(id) }) };
      },
    };
  }

  /** The sentences, with a name for each long id that one of these records has or points to. */
  async inSentences(
    sentences: string[],
    records: readonly Described[],
    others: Nameable[] = [],
  ): Promise<Piece[][]> {
    const spoken = [...new Set(sentences.flatMap((text) => [...text.matchAll(LONG_ID)].map(([, id]) => id)))];
    const wanted = new Set(spoken.slice(0, MOST_IN_SENTENCES));
    const candidates = [...others, ...records.flatMap((record) => this.referencesOf(record)), ...records];
    const byId = new Map(
      candidates.flatMap((one) => (wanted.has(String(one.id)) ? [[String(one.id), one]] : [])),
    );
    await this.learn([...byId.values()]);
    return sentences.map((sentence) => {
      const pieces: Piece[] = [];
      let end = 0;
      for (const { 0: whole, 1: id = '', index } of sentence.matchAll(LONG_ID)) {
        const record = byId.get(id);
        const name = record && this.of(record);
        // With one quote beside it, it is part of a longer text that the caller gave.
        if (name === undefined || whole.length === id.length + 1) continue;
        pieces.push({ text: sentence.slice(end, index) }, { text: name, is: 'name' });
        end = index + whole.length;
      }
      return [...pieces, { text: sentence.slice(end) }];
    });
  }
}
