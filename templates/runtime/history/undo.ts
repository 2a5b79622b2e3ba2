// The undo tool: a change like any other, whose writes take back those of an earlier one.
import type { Call, Change, LaterPart, Part } from '../change/change.js';
import { contextsOver } from '../change/plan.js';
import { chainsOf } from '../change/record.js';
import { nonEmpty } from '../change/report.js';
import { sizeOf } from '../change/send.js';
import { needsConsent } from '../change/single-call.js';
import { ToolError } from '../errors.js';
import type { RecordedWrite, StoredChange } from '../journal/format.js';
import type { Journal } from '../journal/journal.js';
import { count, quote } from '../words.js';
import { Ledger } from './ledger.js';
import { NewIds } from './new-ids.js';
import { writesFor } from './only.js';
import { describeUndo, hasWork, type Outlined, outline } from './outline.js';
import { planReversal, type Undoing } from './reversal.js';
import {
  ANOTHER_CHANGE,
  idOf,
  journalOf,
  lostIn,
  obstacleIn,
  openChange,
  outstanding,
  recordsIn,
  summaryIn,
} from './stored.js';
import { reportUndo } from './undo-report.js';

/** For so long, a change of unknown outcome is looked at again, in case its writes have landed since. */
const LANDS_WITHIN_MS = 3600_000;

function refusal(message: string): ToolError {
  return new ToolError('invalid-input', message);
}

/** Newest first. */
function changesAfter(journal: Journal, { id }: StoredChange): StoredChange[] {
  const later: StoredChange[] = [];
  for (const change of journal.changes()) {
    if (change.id <= id) break;
    if (!('damage' in change)) later.push(change);
  }
  return later;
}

function refuseUnlessUndoable(change: StoredChange, { visibility }: Call): void {
  const obstacle = obstacleIn(change);
  if (obstacle)
    throw refusal(`Change ${change.id} (${change.tool}) cannot be undone. ${obstacle} ${ANOTHER_CHANGE}`);
  if (outstanding(change).length === 0) throw refusal(`Change ${change.id} has already been undone.`);
  const tools = [change.tool, ...change.writes.flatMap(({ intent }) => intent.tool ?? [])];
  const hidden = tools.find((tool) => !visibility.tools.has(tool));
  if (hidden) throw refusal(`Change ${change.id} was made by ${hidden}, which the tool filters turn off.`);
}

interface Chosen {
  undoing: Undoing;
  outlined: Outlined[];
}

async function choose(change: StoredChange, call: Call, journal: Journal): Promise<Chosen> {
  refuseUnlessUndoable(change, call);
  const { only } = call.args;
  const later = changesAfter(journal, change);
  const undoing = { call, change, later, newIds: new NewIds() };
  for (const newId of [change, ...later].flatMap(({ newIds }) => newIds)) undoing.newIds.add(newId);
  const writes = Array.isArray(only)
    ? writesFor(only, outstanding(change), call.shared)
    : outstanding(change);
  return {
    undoing,
    outlined: await outline(chainsOf(writes, ({ intent }) => intent).reverse(), undoing),
  };
}

/** Never looks past a change that cannot be undone: the caller would expect that one. */
async function chooseLatest(call: Call, journal: Journal): Promise<Chosen> {
  for (const found of journal.changes()) {
    const change = 'damage' in found ? openChange(journal, found.id) : found;
    const left = outstanding(change);
    if ((change.undoes && !change.isRedo) || (left.length === 0 && obstacleIn(change) === undefined))
      continue;
    if (left.length === 0 || !left.every(({ passed }) => passed)) return choose(change, call, journal);
    if (Date.parse(change.time) < Date.now() - LANDS_WITHIN_MS) continue;
    const chosen = await choose(change, { ...call, args: {} }, journal);
    if (chosen.outlined.some(({ reversal }) => reversal && reversal.part.steps.length > 0))
      return choose(change, call, journal);
  }
  throw new ToolError('not-found', 'There is no change to undo.');
}

/** Whoever says only "undo" means their own latest change, which this may not be. */
function whoseItIs({ client, ...change }: StoredChange, { args, caller, shared }: Call): string[] {
  if (args.change_id !== undefined || !client || client.key === caller.client?.key) return [];
  const who = client.name === '' ? 'another client' : `the client ${quote(client.name)}`;
  return [
    `The latest change was not made in this conversation, but through ${who}: ${summaryIn(change, shared)}`,
  ];
}

function partsOf({ undoing, outlined }: Chosen, ledger: Ledger): (Part | LaterPart)[] {
  const only = outlined.length === 1 ? outlined[0]?.reversal : undefined;
  return outlined.map(({ chains, reversal }) => ({
    units: Math.max(reversal ? sizeOf(reversal.part) : chains.each.length, only ? 0 : 1),
    shown: only?.part,
    async plan(contexts) {
      const planned = only ?? (await planReversal(chains, undoing, contexts));
      await ledger.follow(planned, contexts.context);
      return planned.part;
    },
  }));
}

export async function undoChange(call: Call): Promise<Change> {
  const { args, shared } = call;
  const journal = journalOf(call);
  const chosen =
    typeof args.change_id === 'string'
      ? await choose(openChange(journal, args.change_id), call, journal)
      : await chooseLatest(call, journal);
  const { undoing, outlined } = chosen;
  const { change } = undoing;
  const ledger = new Ledger(undoing, journal);
  const lost = args.only === undefined ? lostIn(change) : new Map<RecordedWrite, string>();
  const eachLost = [...lost].map(([write, reason]) => ({ id: idOf(write, shared), reason }));
  // Records of two kinds may share an id.
  const staying = [...new Map(eachLost.map((one) => [`${one.id} ${one.reason}`, one])).values()];
  const foreign = whoseItIs(change, call);
  const cautions = [
    ...foreign,
    ...(staying.length > 0
      ? [
          `${count(recordsIn([...lost.keys()], shared).length, 'record')} cannot be brought back. ${staying[0]?.reason}`,
        ]
      : []),
  ];
  const planned = outlined.flatMap(({ reversal }) => reversal ?? []);
  const isNeeded = outlined.length > 1 || planned.some(({ part }) => needsConsent(part));
  const isRedo = change.undoes !== undefined && !change.isRedo;
  const summary = summaryIn(change, shared).replace(/^(?:Undo|Redo)(?: in part)?: /, '');
  return {
    parts: partsOf(chosen, ledger),
    question: !hasWork(outlined) ? 'none' : isNeeded ? 'needed' : foreign.length > 0 ? 'optional' : 'none',
    header: {
      undoes: change.id,
      isRedo,
      summary: `${isRedo ? 'Redo' : 'Undo'}${args.only === undefined ? '' : ' in part'}: ${summary}`,
    },
    foregone: {
      undoes: change.id,
      ...nonEmpty({
        failures: planned.flatMap(({ part }) => part.refused),
        skipped: [...planned.flatMap(({ ways }) => ways).flatMap(({ skipped }) => skipped), ...staying],
      }),
    },
    describe: () =>
      describeUndo(outlined, cautions, undoing, contextsOver(call.reads).context, (only) =>
        undoChange({ ...call, args: { change_id: change.id, only } }),
      ),
    report: async (ending) =>
      reportUndo(
        { undoing, ledger, staying, warnings: foreign, calls: outlined.map(({ chains }) => chains) },
        ending,
      ),
  };
}
