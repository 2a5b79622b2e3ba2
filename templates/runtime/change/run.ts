// The way of every change: plan, check, consent, journal, send once, verify, report.
import type { Dialog, ToolResult } from '../contract.js';
import { ALL } from '../locks/locks.js';
import { finish } from '../results/result.js';
import { type Call, type Change, type Ending, isPlanned, type Step } from './change.js';
import { isOnlyShown, redeemApproval, seekConsent } from './consent.js';
import { contextsOver } from './plan.js';
import { blockedPreview, previewOf } from './preview.js';
import { Sending } from './send.js';
import { referencesIn } from './writes.js';

/** Plans and checks. It only reads, and may run several times for one call. */
export type Planner = (call: Call) => Promise<Change>;

export async function runChange(call: Call, planner: Planner): Promise<ToolResult | Dialog> {
  if (isOnlyShown(call)) {
    const mayPlan = call.control.dryRun || call.settings.allowWrites;
    return finish(call, {
      fields: mayPlan ? await previewOf(call, await planner(call)) : await blockedPreview(call),
    });
  }
  const approved = redeemApproval(call);
  const { change, release } = await planUnderLock(call, planner);
  try {
    const consent = await seekConsent(call, change, approved);
    if (!('agreed' in consent))
      return 'pending' in consent ? finish(call, { fields: consent.pending }) : consent;
    const { agreed } = consent;
    const ending = await send(call, agreed);
    const report = agreed.report(ending, contextsOver({ ...call.reads, signal: undefined }).context);
    await call.screen?.showEnded(agreed, ending, report);
    return finish(call, await report);
  } finally {
    release();
  }
}

/** A record is the path up to its first parameter; a create has none, so creates of one kind take turns. */
function lockKeyOf({ operation: { endpoint, lock }, request }: Step): string {
  if (lock === 'all') return ALL;
  const [, prefix, parameter] = /^(.*?)\{([^}]*)\}/s.exec(endpoint.path) ?? [];
  if (parameter === undefined) return endpoint.effect === 'create' ? endpoint.path : ALL;
  const id = request.path?.[parameter];
  return `${prefix}${referencesIn(id).length > 0 ? '' : String(id).toLowerCase()}`;
}

/** Only a plan knows its records. So plan, lock them, and plan again if anything was written meanwhile. */
async function planUnderLock(call: Call, planner: Planner): Promise<{ change: Change; release: () => void }> {
  const { locks, caller, tool } = call;
  let held = new Set(tool.exclusive ? [ALL] : []);
  let release = tool.exclusive ? await locks.acquire(held, caller.signal) : (): void => undefined;
  try {
    for (;;) {
      const version = locks.version();
      const change = await planner(call);
      const keys = change.parts.flatMap((part) => (isPlanned(part) ? part.steps.map(lockKeyOf) : ALL));
      if (held.has(ALL) || keys.every((key) => held.has(key))) return { change, release };
      release();
      held = new Set([...held, ...keys]);
      release = await locks.acquire(held, caller.signal);
      if (locks.version() === version) return { change, release };
    }
  } catch (error) {
    release();
    throw error;
  }
}

async function send(call: Call, change: Change): Promise<Ending> {
  const sending = new Sending(call, change);
  call.cache?.clear();
  try {
    return await sending.run();
  } finally {
    call.cache?.clear();
    if (sending.sentAny) call.locks.noteWrite();
  }
}
