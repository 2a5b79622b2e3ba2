// Every way in which a change gets, or does not get, somebody's word: the gate, a dialog and a token.
import type { Dialog, JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import { digest } from '../fingerprint.js';
import { stringifyJson } from '../json.js';
import { settingName } from '../settings.js';
import { TOKEN_ARGUMENT } from '../tool.js';
import { type Call, type Change, stepsOf } from './change.js';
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

/** Whether the call is only to be shown, as a dry run or behind the preview gate. */
export function isOnlyShown({ server, settings, control }: Call): boolean {
  return control.dryRun || (server.previewGate === true && !(settings.allowWrites && control.confirmed));
}

/** Arguments may come back in another order. */
function callDigest({ listing, args }: Call): string {
  return digest(stringifyJson([listing.name, Object.entries(args).sort(([a], [b]) => (a < b ? -1 : 1))]));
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

/** Some clients declare dialogs and answer each by themselves. Only the user can tell, so nothing falls back. */
function ifUnseen({ server, settings }: Call): string {
  const name = (key: 'confirm' | 'elicitation'): string => settingName(server.info, key);
  const needed = `${name('elicitation')}=false${settings.confirm === 'require' ? ` and ${name('confirm')}=ask` : ''}`;
  return `If the user saw no question, their client does not show dialogs: tell them that they can set ${needed} in its configuration, and confirm in the chat instead.`;
}

/** Uses up the answer that came with a call, and gives the digest of the change that it approves. */
export function redeemApproval(call: Call): string | undefined {
  const { caller, approvals, control, settings } = call;
  if (caller.answer) {
    const plan = approvals.redeem(caller.answer.state, 'dialog', callDigest(call));
    if (caller.answer.verdict === 'approved') return plan;
    throw new ToolError('invalid-input', `${REFUSALS[caller.answer.verdict]} ${ifUnseen(call)}`);
  }
  // Where a person can be asked, the model's word does not count.
  if (control.token === undefined || caller.canAsk || settings.confirm !== 'ask') return undefined;
  const plan = approvals.redeem(control.token, 'token', callDigest(call));
  if (plan !== undefined) return plan;
  throw new ToolError(
    'invalid-input',
    `That ${TOKEN_ARGUMENT} is used, expired, or for other arguments. Nothing was changed. Call again without it.`,
  );
}

function mustAsk({ settings, caller, tool, server }: Call, { question }: Change): boolean {
  if (question === 'none' || settings.confirm === 'off') return false;
  if (question === 'optional') return caller.canAsk && !caller.unattended;
  // Behind the preview gate, `confirm: true` is already the model's word.
  return (
    settings.confirm === 'require' ||
    caller.canAsk ||
    !(tool.withoutDialog === 'proceed' || server.previewGate)
  );
}

/** Undefined when the change may go ahead. Otherwise, the question that must be answered first. */
export async function seekConsent(
  call: Call,
  change: Change,
  approved: string | undefined,
): Promise<Dialog | { pending: JsonObject } | undefined> {
  const { caller, approvals, settings, server } = call;
  if (!mustAsk(call, change)) return undefined;
  if (!caller.canAsk && settings.confirm === 'require') {
    throw new ToolError(
      'invalid-input',
      `This needs a person's approval, and this client cannot show a dialog. Nothing was changed. Use a client that can, or set ${settingName(server.info, 'confirm')}=ask.`,
    );
  }
  const description = await change.describe();
  // A token's question is read by the model, which must not take the app's text for the server's.
  const names = caller.canAsk ? await namesOf(description, contextsOver(call.reads).context, call) : [];
  const question = [questionOf(description, call), names.join('\n')].filter(Boolean).join('\n\n');
  const bound = { origin: call.origin, call: callDigest(call), plan: changeDigest(change, question) };
  if (bound.plan === approved) return undefined;
  if (caller.canAsk) return { question, state: approvals.issue({ channel: 'dialog', ...bound }) };
  const pending = {
    confirmation_required: true,
    question,
    [TOKEN_ARGUMENT]: approvals.issue({ channel: 'token', ...bound }),
    next_step: `Nothing has changed yet. Ask the user; if they agree, repeat the call with this ${TOKEN_ARGUMENT} within 5 minutes.`,
  };
  return { pending };
}
