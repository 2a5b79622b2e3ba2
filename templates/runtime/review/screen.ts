// Puts one call on screen: its question, or what it did.
import type { Call, Change, Description, Ending, Screen, ServerState } from '../change/change.js';
import { callDigest } from '../change/consent.js';
import { contextsOver } from '../change/plan.js';
import { wentThrough } from '../change/report.js';
import type { JsonObject } from '../contract.js';
import { messageOf } from '../errors.js';
import type { Context } from '../handler.js';
import { listChanges } from '../history/list.js';
import type { Assembled } from '../results/assemble.js';
import { oneLine, shortened } from '../words.js';
import { Names } from './names.js';
import type { Review, Reviews } from './reviews.js';
import type { Sheet } from './sheet.js';
import { entriesOf, historySheet, plannedSheet, problemsIn, sheetOf, storedSheet } from './sheets.js';
import { wordingOf } from './wording.js';

const LONGEST_ERROR = 2000;

/** The person's reads cost the model nothing of its rate limit, and a cancelled call still shows what it did. */
export function personsContext({ reads }: Pick<Call, 'reads'>): Context {
  return contextsOver({ ...reads, signal: undefined, admit: undefined, scrubs: true }).context;
}

export function errorText(error: unknown): string {
  return shortened(messageOf(error), LONGEST_ERROR).split('\n').map(oneLine).join('\n');
}

export function scrubbedSheet(sheet: Sheet, { upstream }: ServerState): Sheet {
  return upstream.secrets.scrubValue(sheet);
}

export class CallScreen implements Screen {
  readonly #call: Call;
  readonly #reviews: Reviews;
  readonly #deliver: (sheet: Sheet) => void;
  readonly #review: Review | undefined;

  /** `review` is that of the view which made the call, if one did. */
  constructor(call: Call, reviews: Reviews, deliver: (sheet: Sheet) => void, review?: Review) {
    this.#call = call;
    this.#reviews = reviews;
    this.#deliver = (sheet) => deliver(scrubbedSheet(sheet, call));
    this.#review = review;
  }

  get isCaller(): boolean {
    return this.#review !== undefined;
  }

  async showPlanned(description: Description, key?: string): Promise<void> {
    const call = this.#call;
    const entries = entriesOf(description, call, key !== undefined);
    const planned = await plannedSheet(description, entries, call, personsContext(call));
    const sheet: Sheet = key === undefined ? planned : { ...planned, state: 'question', key };
    const made = { tool: call.listing.name, args: call.raw, digest: callDigest(call) };
    const replaced = sheetOf(call, 'closed', 'This was asked again. Answer the newer question.');
    if (key !== undefined) this.#closeOthers(replaced);
    const review = this.#review ?? this.#reviews.open(made, sheet, false);
    review.call = made;
    this.#deliver(this.#reviews.update(review, sheet, entries));
  }

  async showEnded({ header }: Change, ending: Ending, report: Promise<Assembled>): Promise<void> {
    const call = this.#call;
    const { parts, undo, storedAs } = ending;
    const context = personsContext(call);
    const failures = parts.flatMap((part) => part.failures);
    const outcome = await report.then(
      ({ fields }) => ({ problems: problemsIn(fields, call), hasFailed: false }),
      // The error's own text speaks of calls and tools.
      (error: unknown) => ({
        problems: failures.length > 0 ? problemsIn({ failures }, call) : [errorText(error)],
        hasFailed: true,
      }),
    );
    const unstored = async (): Promise<Sheet> => {
      if (Object.keys(undo).length === 0)
        return sheetOf(call, 'closed', outcome.hasFailed ? 'It did not go through.' : 'Nothing was changed.');
      const [summary, entries] = [header.summary ?? '', this.#review?.entries ?? []];
      const text = typeof undo.cannot_undo === 'string' ? oneLine(undo.cannot_undo) : undefined;
      return {
        ...sheetOf(call, 'done', ''),
        ...(await wordingOf([summary], entries, [], new Names(call, context), call.shared)),
        outlook: text ? { text, isFinal: true } : undefined,
      };
    };
    // The change has been made, and must not look as if it had failed because it cannot be shown.
    const ended = await (storedAs === undefined
      ? unstored()
      : storedSheet(storedAs, {}, call, context).catch(unstored));
    const isUnsure = ended.state === 'done' && !parts.some(wentThrough);
    const sheet = { ...ended, problems: outcome.problems, isUnsure };
    this.#closeOthers({ ...sheet, notice: 'This was confirmed in the chat.' });
    this.#deliver(sheet);
  }

  async showRead(): Promise<void> {
    const call = this.#call;
    const { builtIn } = call.server.tools[call.listing.name] ?? {};
    if (builtIn === 'get_change')
      this.#deliver(await storedSheet(String(call.args.change_id), {}, call, personsContext(call)));
    if (builtIn !== 'list_changes') return;
    const { changes, has_more } = listChanges(call);
    this.#deliver(await historySheet(changes as JsonObject[], has_more === true, call, personsContext(call)));
  }

  /** An earlier view of the same call may still show Approve. */
  #closeOthers(sheet: Sheet): void {
    for (const review of this.#reviews.waitingOn(callDigest(this.#call)))
      if (review !== this.#review && !this.#call.approvals.has(review.sheet.key ?? ''))
        this.#reviews.update(review, sheet);
  }
}
