// Every way in which a change gets, or does not get, somebody's word: the gate, a dialog, the view and a token.
import type { Caller, Dialog, JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import { digest } from '../fingerprint.js';
import { stringifyJson } from '../json.js';
import { settingName } from '../settings.js';
import { CONFIRM_ARGUMENT, DRY_RUN_ARGUMENT, TOKEN_ARGUMENT } from '../tool.js';
import {
  type Call,
  type Change,
  type Description,
  type Screen,
  type ServerState,
  stepsOf,
} from './change.js';
import { contextsOver } from './plan.js';
import { namesOf, questionOf } from './question.js';

const TIME = /\b\d{13}\b|\d{4}-\d\d-\d\dT[\d:.]+Z/g;
const RECENT_MS = 15 * 60_000;
const REFUSALS = {
  declined: 'The user declined, so nothing was changed. Do not repeat the call.',
  cancelled:
    'The question was cancelled without an answer, so nothing was changed. Repeat the call only if the user asks.',
  unticked:
    'The answer came without a tick in "Yes, go ahead", so nothing was changed. Repeat the call only if the user asks.',
};
export const IN_VIEW =
  'The user is shown this change with Approve and Decline, and you will be told their answer.';

/** A question that is open in a view. */
interface InView {
  call: { digest: string };
  isOwn: boolean;
}

/** Whether the call is only to be shown, as a dry run or behind the preview gate. */
export function isOnlyShown({ server, settings, control }: Call): boolean {
  return control.dryRun || (server.previewGate === true && !(settings.allowWrites && control.confirmed));
}

/** Arguments may come back in another order, or with `dry_run: false` added. */
export function callDigest({ listing, tool, args }: Call): string {
  const own = Object.entries(args).filter(([name]) => !(tool.builtIn && name === DRY_RUN_ARGUMENT));
  return digest(stringifyJson([listing.name, own.sort(([a], [b]) => (a < b ? -1 : 1))]));
}

/** A handler may stamp a request with the time, which is another when the answer comes. */
function withoutNow(json: string): string {
  return json.replace(TIME, (time) =>
    Math.abs((Number(time) || Date.parse(time)) - Date.now()) < RECENT_MS ? 'now' : time,
  );
}

/** An approval holds only while this stays the same. */
function changeDigest(change: Change, question: string): string {
  const requests = stepsOf(change).map(({ write, final }) =>
    digest(withoutNow(stringifyJson([write.operation, final]))),
  );
  return digest(JSON.stringify([question, change.header.undoes, requests]));
}

/** The view shows every record, so its approval holds only while they are as shown. */
function viewDigest(call: Call, change: Change, description: Description): string {
  const records = description.records.map(
    ({ kind, id, name, effect, before, after, diffs, details, obstacle }) =>
      digest(
        stringifyJson([kind, id, name, effect, before, details, obstacle]) +
          withoutNow(stringifyJson([after, diffs])),
      ),
  );
  return changeDigest(change, [questionOf(description, call), ...records].join('\n'));
}

/** A client with dialogs keeps using them, so there the view only shows. */
function askingScreen({ screen, caller }: Call): Screen | undefined {
  return caller.canAsk ? undefined : screen;
}

async function askInView(
  call: Call,
  screen: Screen,
  change: Change,
  description: Description,
): Promise<void> {
  const bound = { origin: call.origin, call: callDigest(call), plan: viewDigest(call, change, description) };
  call.approvals.withdraw(bound.call, 'view');
  await screen.showPlanned(description, call.approvals.issue({ channel: 'view', ...bound }));
}

/** Behind the gate a preview is the question, so a person can approve it. Gives whether they were asked. */
export async function offerPreview(call: Call, change: Change, description: Description): Promise<boolean> {
  const screen = askingScreen(call);
  if (!call.control.dryRun) call.approvals.setSaid(callDigest(call), undefined);
  const asks = screen !== undefined && !call.control.dryRun && description.records.length > 0;
  await (asks ? askInView(call, screen, change, description) : call.screen?.showPlanned(description));
  return asks;
}

/** Uses up a view's key, and the token of the same question. Without `leftOut`, the person declined. */
export function takeViewAnswer(
  { approvals }: ServerState,
  { call, isOwn }: InView,
  key: string,
  leftOut?: number[],
): Caller['approval'] {
  const origin = approvals.originOf(key);
  const plan = approvals.redeem(key, 'view', call.digest);
  approvals.withdraw(call.digest, 'token');
  const text = leftOut
    ? 'The user has already approved this in the review view. Do not repeat the call.'
    : 'The user declined this in the review view, so nothing was changed.';
  if (!isOwn) approvals.setSaid(call.digest, text);
  return leftOut && { origin, plan, leftOut };
}

/** Not every host passes on what a view says, so a model that repeats the call hears it then. */
export function noteOutcome({ approvals }: ServerState, { call, isOwn }: InView, sentence: string): void {
  const text = `This call changed nothing, since the user has answered already: "${sentence}"`;
  if (!isOwn) approvals.setSaid(call.digest, text);
}

function refuseIfAnswered({ approvals, server }: Call, bound: string): void {
  const said = approvals.saidTo(bound);
  if (!said) return;
  const word = server.previewGate ? CONFIRM_ARGUMENT : TOKEN_ARGUMENT;
  throw new ToolError('invalid-input', `${said} Only if they ask for it anew, call again without ${word}.`);
}

/** Some clients declare dialogs and answer each by themselves. Only the user can tell, so nothing falls back. */
function ifUnseen({ server, settings }: Call): string {
  const name = (key: 'confirm' | 'elicitation'): string => settingName(server.info, key);
  const needed = `${name('elicitation')}=false${settings.confirm === 'require' ? ` and ${name('confirm')}=ask` : ''}`;
  return `If the user saw no question, their client does not show dialogs: tell them that they can set ${needed} in its configuration, and confirm in the chat instead.`;
}

/** Uses up the answer that came with a call, and gives the digest of the change that it approves. */
export function redeemApproval(call: Call): string | undefined {
  const { caller, approvals, control, settings } = call;
  if (caller.approval) return caller.approval.plan;
  if (caller.answer) {
    const plan = approvals.redeem(caller.answer.state, 'dialog', callDigest(call));
    if (caller.answer.verdict === 'approved') return plan;
    throw new ToolError('invalid-input', `${REFUSALS[caller.answer.verdict]} ${ifUnseen(call)}`);
  }
  // Where a person can be asked, the model's word does not count.
  if (caller.canAsk || call.screen?.isCaller || (control.token === undefined && !control.confirmed))
    return undefined;
  const bound = callDigest(call);
  refuseIfAnswered(call, bound);
  const counts = control.token !== undefined && settings.confirm === 'ask';
  const plan = counts ? approvals.redeem(control.token as string, 'token', bound) : undefined;
  if (counts && plan === undefined)
    throw new ToolError(
      'invalid-input',
      `That ${TOKEN_ARGUMENT} is used, expired, or for other arguments. Nothing was changed. Call again without it.`,
    );
  approvals.withdraw(bound, 'view');
  return plan;
}

function mustAsk({ settings, caller, tool, server, screen }: Call, { question, parts }: Change): boolean {
  if (caller.approval) return true;
  if (settings.confirm === 'off') return false;
  // One click on Undo must not send what the person has not seen.
  if (screen?.isCaller) return parts.length > 0;
  if (question === 'none') return false;
  if (question === 'optional') return caller.canAsk && !caller.unattended;
  // Behind the preview gate, `confirm: true` is already the model's word.
  return (
    settings.confirm === 'require' ||
    caller.canAsk ||
    !(tool.withoutDialog === 'proceed' || server.previewGate)
  );
}

function nextStep({ settings, server }: Call, inView: boolean): string {
  const repeat = `repeat the call with this ${TOKEN_ARGUMENT} within 5 minutes.`;
  if (!inView) return `Nothing has changed yet. Ask the user; if they agree, ${repeat}`;
  if (settings.confirm === 'ask')
    return `Nothing has changed yet. ${IN_VIEW} Wait for it. If they see no such view, or agree in the chat, ${repeat}`;
  const setting = settingName(server.info, 'confirm');
  return `Nothing has changed yet. ${IN_VIEW} Only they can approve it, so do not repeat the call. If they see no such view, they need a client with dialogs, or ${setting}=ask.`;
}

/** The change as it was agreed to, or else the question that must be answered first. */
export async function seekConsent(
  call: Call,
  change: Change,
  approved: string | undefined,
): Promise<{ agreed: Change } | Dialog | { pending: JsonObject }> {
  const { caller, approvals, settings, server } = call;
  if (!mustAsk(call, change)) return { agreed: change };
  const screen = askingScreen(call);
  if (!caller.canAsk && !screen && settings.confirm === 'require') {
    throw new ToolError(
      'invalid-input',
      `This needs a person's approval, and this client cannot show a dialog. Nothing was changed. Use a client that can, or set ${settingName(server.info, 'confirm')}=ask.`,
    );
  }
  const description = await change.describe();
  if (call.screen?.isCaller && description.records.length === 0) return { agreed: change };
  if (caller.approval && viewDigest(call, change, description) === approved) {
    const { leftOut } = caller.approval;
    const keys = new Set(leftOut.flatMap((index) => description.records[index]?.key ?? []));
    const choice = description.choice();
    if ([...keys].every((key) => choice.free.has(key)))
      return { agreed: keys.size > 0 ? await choice.without(keys, change) : change };
  }
  // A token's question is read by the model, which must not take the app's text for the server's.
  const names = caller.canAsk ? await namesOf(description, contextsOver(call.reads).context, call) : [];
  const question = [questionOf(description, call), names.join('\n')].filter(Boolean).join('\n\n');
  const bound = { origin: call.origin, call: callDigest(call), plan: changeDigest(change, question) };
  if (bound.plan === approved) return { agreed: change };
  if (caller.canAsk) return { question, state: approvals.issue({ channel: 'dialog', ...bound }) };
  approvals.setSaid(bound.call, undefined);
  if (screen) await askInView(call, screen, change, description);
  const takesToken = settings.confirm === 'ask' && !screen?.isCaller;
  const pending = {
    ...(server.previewGate && { executed: false }),
    confirmation_required: true,
    question,
    ...(takesToken && { [TOKEN_ARGUMENT]: approvals.issue({ channel: 'token', ...bound }) }),
    next_step: nextStep(call, screen !== undefined),
  };
  return { pending };
}
