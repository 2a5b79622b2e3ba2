// A script whose writes are planned while it runs, and are one change once it has ended well.
import { decoded, inBase64 } from '../arguments/base64.js';
import { changeOf, MOST_WRITES } from '../batch/batch.js';
import { countsOf } from '../batch/report.js';
import type { Call, Change, Ending } from '../change/change.js';
import { type Composed, Composer } from '../change/compose.js';
import { allFailed, nonEmpty, wentThrough, withReport } from '../change/report.js';
import { type PlannedWrite, type ReplyField, referencesIn } from '../change/writes.js';
import type { JsonObject } from '../contract.js';
import type { ToolError } from '../errors.js';
import { createContext, type ReadSetup, scrubbed } from '../reads/context.js';
import { withMarksOf } from '../reads/page-marks.js';
import type { Assembled } from '../results/assemble.js';
import { count } from '../words.js';
import { KEPT_MB, overLimit } from './limits.js';
import { plannedResult } from './planned-result.js';
import { type Ended, notesOf, runScript } from './run-script.js';
import type { Mode } from './script-calls.js';
import { StandIns } from './stand-ins.js';

const MOST_WARNINGS = 5;
const MOST_FAILURES = 20;

class WritePlan implements Mode {
  readonly standIns: StandIns;
  readonly composer: Composer;
  readonly parts: Composed[] = [];
  /** Where the script made each part's call. */
  readonly lines: (number | undefined)[] = [];
  readonly #reads: ReadSetup;
  readonly #stop: (reason: ToolError) => void;
  readonly #newNames = new Map<ReplyField, string | undefined>();
  #writes = 0;
  #latest: PlannedWrite[] = [];

  constructor(call: Call, reads: ReadSetup, stop: (reason: ToolError) => void) {
    let kept = 0;
    const onBytes = (bytes: number): void => {
      kept += bytes;
      if (kept > KEPT_MB * 2 ** 20)
        stop(overLimit(`has read more than ${KEPT_MB} MB`, 'Do the job in parts'));
    };
    this.#reads = { ...reads, onBytes };
    this.#stop = stop;
    this.standIns = new StandIns(call.origin.nonce);
    const series = { noun: 'script', nameOf: (index: number) => `the write at line ${this.lines[index]}` };
    this.composer = new Composer({ ...call, reads: this.#reads }, series);
  }

  /** Planning shares these replies and may write them back, so only the script's copy is scrubbed. */
  readsAt(line: number | undefined, warn?: (text: string) => void): ReadSetup {
    const onDoubt = (): void =>
      warn?.(`The read at line ${line} may not show what the script wrote before it.`);
    return {
      ...this.#reads,
      through: async (read) => {
        const reply = await this.composer.read(read, onDoubt);
        return withMarksOf(reply, scrubbed(reply, this.#reads.upstream.secrets));
      },
    };
  }

  async plan(call: Call, line: number | undefined): Promise<JsonObject> {
    const part = await this.composer.add(call, this.parts.length);
    if (part.steps.length === 0 && part.refused.length > 0)
      throw allFailed(part.refused, 0, { parts: [], stopped: undefined, undo: {} });
    this.#writes += part.steps.length;
    if (Math.max(this.#writes, this.parts.length + 1) > MOST_WRITES)
      this.#stop(overLimit(`plans more than ${MOST_WRITES} writes`, 'Do the job in parts'));
    for (const { write } of part.steps) write.fillsIn = this.#filling(write);
    // A script stops at a call that fails: its next one may delete what that call was to keep.
    this.parts.push({ ...part, ...(part.steps.length > 0 ? { follows: this.#latest } : { needs: [] }) });
    this.lines.push(line);
    for (const { effect, address, name } of part.description.records)
      if (effect === 'create') this.#newNames.set(referencesIn(address).at(-1) as ReplyField, name);
    const certain = part.steps.flatMap(({ write }) => (write.options.skipIf ? [] : write));
    if (certain.length > 0) this.#latest = certain;
    return plannedResult(call, part, createContext(this.readsAt(line)));
  }

  #filling({ encoded }: PlannedWrite): (text: string) => string {
    const { filled } = this.standIns;
    return (text) => (encoded?.has(text) ? inBase64(filled(decoded(text, encoded))) : filled(text));
  }

  readonly worded = (text: string): string =>
    this.standIns.worded(text, (field) => this.#newNames.get(field));
}

export async function runWriteScript(call: Call): Promise<Change> {
  let made: WritePlan | undefined;
  const ended = await runScript(call, (reads, stop) => {
    made = new WritePlan(call, reads, stop);
    return made;
  });
  const plan = made as WritePlan;
  const { parts, composer, worded } = plan;
  const change = changeOf(call, parts, composer);
  const { warnings: _, ...logged } = notesOf(ended);
  const foreseen = { result: JSON.parse(ended.json), ...logged };
  return {
    ...change,
    header: { summary: worded(change.header.summary ?? '') },
    foregone: {
      ...(call.server.previewGate ? { result: foreseen } : foreseen),
      ...nonEmpty({
        failures: parts.flatMap(({ refused }, at) =>
          refused.map((own) => ({ line: plan.lines[at], ...own })),
        ),
      }),
    },
    async describe() {
      const description = await change.describe();
      const sentences = description.sentences.map(worded);
      return {
        ...description,
        sentences,
        warnings: [...ended.warnings, ...description.warnings],
        worded: plan.standIns.unnamed,
      };
    },
    report: async (ending) => reportOf(call, plan, ended, ending),
  };
}

function reportOf(
  call: Call,
  { parts, lines, standIns, worded }: WritePlan,
  ended: Ended,
  ending: Ending,
): Assembled {
  const perLine = <Entry>(
    entries: (sent: Ending['parts'][number]) => Entry[],
  ): ({ line?: number } & Entry)[] =>
    ending.parts.flatMap((sent, index) => entries(sent).map((entry) => ({ line: lines[index], ...entry })));
  const failures = perLine(({ failures: own }) => own);
  const unsent = ending.parts.filter(({ state }) => state === 'blocked' || state === 'unsent').length;
  if (failures.length > 0 && !ending.parts.some(wentThrough)) {
    const named = failures
      .slice(0, MOST_FAILURES)
      .map(({ line, id, error }) => ({ id: `Line ${line}, ${id}`, error }));
    throw allFailed(named, unsent, ending);
  }
  const own = new Set(ending.parts.flatMap(({ warnings }) => warnings));
  const isWhole = unsent === 0 && failures.length === 0 && ending.stopped === undefined;
  const warnings = [
    ...(ending.stopped === undefined ? [] : [ending.stopped]),
    ...(isWhole
      ? []
      : [
          `Not every write went through, and ${count(unsent, 'later call')} stayed unsent. The result tells what was planned, not what was done.`,
        ]),
    ...(parts.some(({ steps }) => steps.some(({ write }) => write.isLeftOut))
      ? ['The user left some records out. The result tells what was planned, with those.']
      : []),
    ...ended.warnings,
    ...[...own].slice(0, MOST_WARNINGS).map(worded),
    ...(own.size > MOST_WARNINGS ? [`There are ${own.size - MOST_WARNINGS} more warnings.`] : []),
  ];
  const fields = {
    result: standIns.returned(ended.json),
    ...nonEmpty({ logs: ended.logs }),
    ...countsOf(parts, ending.parts),
  };
  return withReport(call, { fields }, ending, {
    warnings,
    failures,
    skipped: perLine(({ skipped }) => skipped),
  });
}
