// The two tools that only the view calls: one looks at a change, and one carries out what the person chose.
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Call, Screen, ServerState } from '../change/change.js';
import { noteOutcome, takeViewAnswer } from '../change/consent.js';
import type { Caller, Dialog, JsonObject, ToolResult } from '../contract.js';
import { ToolError } from '../errors.js';
import type { ReadSetup } from '../reads/context.js';
import { CONFIRM_ARGUMENT } from '../tool.js';
import { count } from '../words.js';
import { Names } from './names.js';
import { type Review, Reviews } from './reviews.js';
import { pageOf } from './rows.js';
import { CallScreen, errorText, personsContext, scrubbedSheet } from './screen.js';
import { type Act, LOOK_TOOL, type Look, type Sheet } from './sheet.js';
import { sheetOf, storedSheet, undoToolOf } from './sheets.js';

/** A host gives up on a request after a while and cancels it. So a long change runs on, and the view asks again. */
const PATIENCE_MS = 1500;
const EXPIRED = 'This question is no longer open. It has expired, or was answered in the chat.';
const OUTDATED = 'Something changed after this was shown, so nothing was sent. Look through it again.';

const LOOK: z.ZodType<Look> = z.object({
  review: z.string().optional(),
  change_id: z.string().optional(),
  from: z.int().min(0).optional(),
  find: z.string().max(200).optional(),
});
const answer = { review: z.string(), key: z.string() };
const ACT: z.ZodType<Act> = z.discriminatedUnion('action', [
  z.object({ action: z.literal('approve'), ...answer, leave_out: z.array(z.int().min(0)).optional() }),
  z.object({ action: z.literal('decline'), ...answer }),
  z.object({ action: z.literal('stop'), review: z.string() }),
  z.object({ action: z.literal('undo'), change_id: z.string() }),
]);

/** How the desk reaches the app. */
export interface Way {
  reads(caller: Caller): ReadSetup;
  call(
    tool: string,
    args: JsonObject,
    caller: Caller,
    screenOf: (call: Call) => Screen,
  ): Promise<ToolResult | Dialog>;
}

function parsed<T>(schema: z.ZodType<T>, args: JsonObject): T {
  const { data, error } = schema.safeParse(args);
  if (error)
    throw new ToolError('invalid-input', `Only the review view calls this. ${z.prettifyError(error)}`);
  return data;
}

function outcomeOf({ state, isUnsure, problems = [] }: Sheet): string {
  if (state !== 'done') return 'Nothing was changed';
  if (isUnsure) return 'It is not known whether it went through';
  return problems.length > 0 ? 'It went through only in part' : 'It went through';
}

function outcomeSentence(sheet: Sheet, isOwn: boolean, leftOut: number): string {
  const { changeId } = sheet;
  const without = leftOut > 0 ? `, leaving out ${count(leftOut, 'record')}` : '';
  const id = changeId ? `, as change ${changeId}` : '';
  return `In the review view I approved ${isOwn ? 'an undo' : 'the change'}${without}. ${outcomeOf(sheet)}${id}. Do not repeat it.`;
}

export class Desk {
  readonly #reviews = new Reviews();
  readonly #state: ServerState;
  readonly #way: Way;

  constructor(state: ServerState, way: Way) {
    this.#state = state;
    this.#way = way;
  }

  screenOf(call: Call, deliver: (sheet: Sheet) => void): Screen {
    return new CallScreen(call, this.#reviews, deliver);
  }

  /** The result says nothing: all of it is for the person, and goes by the caller's `view`. */
  async serve(tool: string, args: JsonObject, caller: Caller): Promise<ToolResult | Dialog> {
    const outcome =
      tool === LOOK_TOOL
        ? await this.#look(parsed(LOOK, args), caller)
        : await this.#act(parsed(ACT, args), caller);
    if ('question' in outcome) return outcome;
    caller.view?.(scrubbedSheet({ ...outcome, made: Date.now() }, this.#state));
    return { content: [{ type: 'text', text: 'Shown in the review view.' }] };
  }

  async #look(look: Look, caller: Caller): Promise<Sheet> {
    const state = this.#state;
    const context = personsContext({ reads: this.#way.reads(caller) });
    const review = this.#reviews.get(look.review ?? '');
    const changeId = review ? review.sheet.changeId : look.change_id;
    if (changeId !== undefined) {
      const { problems, notice, told } = review?.sheet ?? {};
      return {
        ...(await storedSheet(changeId, look, state, context)),
        review: review?.id,
        problems,
        notice,
        told,
      };
    }
    const { sheet, entries = [] } = review ?? {};
    if (!sheet || (sheet.state === 'question' && !state.approvals.has(sheet.key ?? '')))
      return sheetOf(state, 'closed', EXPIRED);
    if (sheet.state === 'running' || entries.length === 0) return sheet;
    return { ...sheet, page: await pageOf(entries, look, new Names(state, context), state) };
  }

  async #act(act: Act, caller: Caller): Promise<Sheet | Dialog> {
    if (act.action === 'undo') return this.#undo(act.change_id, caller);
    const review = this.#reviews.get(act.review);
    if (act.action === 'stop') review?.stop?.abort();
    // An answer to a question that has moved on gets what stands now.
    if (
      !review ||
      act.action === 'stop' ||
      review.sheet.key !== act.key ||
      !this.#state.approvals.has(act.key)
    )
      return this.#look({ review: act.review }, caller);
    if (act.action === 'approve') return this.#approve(review, act.key, act.leave_out ?? [], caller);
    takeViewAnswer(this.#state, review, act.key);
    const sentence = 'In the review view I declined the change. Nothing was changed. Do not repeat it.';
    return this.#reviews.update(review, {
      ...sheetOf(this.#state, 'closed', 'Declined. Nothing was changed.'),
      told: review.isOwn ? undefined : { sentence, result: '' },
    });
  }

  #approve(review: Review, key: string, indexes: number[], caller: Caller): Promise<Sheet> {
    const leftOut = [...new Set(indexes)];
    if (leftOut.some((index) => !review.entries[index]?.canLeaveOut))
      throw new ToolError(
        'invalid-input',
        'Others depend on a record that was left out. Nothing was changed.',
      );
    if (leftOut.length === review.entries.length)
      throw new ToolError('invalid-input', 'Every record is left out. Decline the change instead.');
    const approval = takeViewAnswer(this.#state, review, key, leftOut);
    return this.#detached(review, { ...caller, answer: undefined, approval });
  }

  async #undo(changeId: string, caller: Caller): Promise<Sheet | Dialog> {
    const tool = undoToolOf(this.#state);
    if (tool === undefined) throw new ToolError('invalid-input', "This server's settings allow no undo.");
    const made = { tool, args: { change_id: changeId }, digest: '' };
    const review = this.#reviews.open(
      made,
      sheetOf(this.#state, 'running', 'Working out the way back'),
      true,
    );
    // A dialog can only be the answer to this very request.
    if (caller.canAsk) return (await this.#run(review, caller)) ?? review.sheet;
    return this.#detached(review, caller);
  }

  async #detached(review: Review, caller: Caller): Promise<Sheet> {
    const stop = new AbortController();
    const progress = (done: number, total: number): void => {
      review.sheet = { ...review.sheet, progress: { done, total } };
    };
    const { app, headline, total } = review.sheet;
    const running: Sheet = { app, state: 'running', made: Date.now(), headline, warnings: [], total };
    review.stop = stop;
    this.#reviews.update(review, running, review.entries);
    const work = this.#run(review, { ...caller, signal: stop.signal, progress }).finally(() => {
      review.stop = undefined;
    });
    caller.outlast?.(work);
    await Promise.race([work, sleep(PATIENCE_MS, undefined, { ref: false })]);
    return review.sheet;
  }

  /** Makes the review's call, and leaves its sheet with the outcome. It never rejects. */
  async #run(review: Review, caller: Caller): Promise<Dialog | undefined> {
    const { tool, args } = review.call;
    const indexes = caller.approval?.leftOut ?? [];
    const leftOut = new Set(indexes.flatMap((index) => review.entries[index] ?? []).map(({ key }) => key));
    let sheet: Sheet | undefined;
    let result: string;
    try {
      const confirmed = this.#state.server.previewGate ? { ...args, [CONFIRM_ARGUMENT]: true } : args;
      const outcome = await this.#way.call(
        tool,
        confirmed,
        caller,
        (call) =>
          new CallScreen(
            call,
            this.#reviews,
            (shown) => {
              sheet = shown;
            },
            review,
          ),
      );
      if ('question' in outcome) return outcome;
      result = outcome.content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
    } catch (error) {
      result = errorText(
        caller.signal.aborted && !sheet ? 'It was stopped before anything was sent.' : error,
      );
      sheet ??= { ...sheetOf(this.#state, 'closed', 'It did not go through.'), problems: [result] };
    }
    const ended = sheet as Sheet;
    if (ended.state === 'question') {
      const stillOut = review.entries.flatMap(({ key, canLeaveOut }, at) =>
        canLeaveOut && leftOut.has(key) ? at : [],
      );
      const lost = indexes.length - stillOut.length;
      const notice =
        OUTDATED + (lost > 0 ? ` Of the records that you left out, ${lost} may be ticked again.` : '');
      if (caller.approval) review.sheet = { ...review.sheet, notice, leftOut: stillOut };
      return undefined;
    }
    const sentence = outcomeSentence(ended, review.isOwn, indexes.length);
    const told = review.isOwn && ended.state !== 'done' ? undefined : { sentence, result };
    this.#reviews.update(review, { ...ended, told });
    noteOutcome(this.#state, review, sentence);
    return undefined;
  }
}
