import type { Dialog, JsonObject } from '../contract.js';
import { ToolError } from '../errors.js';
import { digest } from '../fingerprint.js';
import { stringifyJson } from '../json.js';
import { settingName } from '../settings.js';
import { TOKEN_ARGUMENT } from '../tool.js';
import type { Call } from './call.js';

/** Arguments may come back in another order. */
function callDigest({ listing, args }: Call): string {
  return digest(stringifyJson([listing.name, Object.entries(args).sort(([a], [b]) => (a < b ? -1 : 1))]));
}

/** Uses up the answer that came with a call, and gives the digest of the plan that it approves. */
export function redeemApproval(call: Call): string | undefined {
  const { caller, approvals, control, settings } = call;
  if (caller.answer) {
    const plan = approvals.redeem(caller.answer.state, 'dialog', callDigest(call));
    if (caller.answer.approved) return plan;
    throw new ToolError(
      'invalid-input',
      'The user declined, so nothing was changed. Do not repeat the call.',
    );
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

/** Whether a question would reach anybody. */
export function mayAsk({ settings, caller, tool, server }: Call): boolean {
  if (settings.confirm !== 'ask') return settings.confirm === 'require';
  // Behind the preview gate, `confirm: true` is already the model's word.
  return caller.canAsk || !(tool.withoutDialog === 'proceed' || server.previewGate);
}

export function ask(call: Call, question: string, plan: string): Dialog | { pending: JsonObject } {
  const { caller, approvals, settings, server } = call;
  const bound = { call: callDigest(call), plan };
  if (caller.canAsk) return { question, state: approvals.issue({ channel: 'dialog', ...bound }) };
  if (settings.confirm === 'require') {
    throw new ToolError(
      'invalid-input',
      `This needs a person's approval, and this client cannot show a dialog. Nothing was changed. Use a client that can, or set ${settingName(server.info, 'confirm')}=ask.`,
    );
  }
  const pending = {
    confirmation_required: true,
    question,
    [TOKEN_ARGUMENT]: approvals.issue({ channel: 'token', ...bound }),
    next_step: `Nothing has changed yet. Ask the user; if they agree, repeat the call with this ${TOKEN_ARGUMENT} within 5 minutes.`,
  };
  return { pending };
}
