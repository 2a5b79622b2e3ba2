import type { Engine } from '../contract.js';
import { type ErrorKind, messageOf, ToolError } from '../errors.js';

export interface Health {
  state: 'ok' | 'unreachable' | 'unauthorized' | 'error';
  detail: string;
}

const FRESH_MS = 15_000;

const STATES: Partial<Record<ErrorKind, Health['state']>> = {
  unauthorized: 'unauthorized',
  timeout: 'unreachable',
  'upstream-unavailable': 'unreachable',
};

/** Anyone may ask for /health, so askers share one probe and its result, and cannot flood the app. */
export function healthCheck(engine: Engine, lacksToken: boolean): () => Promise<Health> {
  let latest: Promise<Health> | undefined;
  let staleAt = 0;
  let logged: Health['state'] | undefined;

  const refresh = async (): Promise<Health> => {
    staleAt = Infinity;
    const health = await probe(engine, lacksToken);
    staleAt = performance.now() + FRESH_MS;
    if (health.state !== logged) engine.log(`Health is ${health.state}: ${health.detail}`);
    logged = health.state;
    return health;
  };
  return () => {
    if (!latest || performance.now() >= staleAt) latest = refresh();
    return latest;
  };
}

/** An error may name the app's address or quote it, which is not for a caller without the API key. */
export function publicReason({ state, detail }: Health, title: string): string {
  if (state === 'ok') return detail;
  const reasons = {
    unreachable: 'does not answer',
    unauthorized: 'does not accept the credential, or none is set',
    error: 'cannot be used',
  };
  return `${title} ${reasons[state]}. The server's log has the details, as does this path with the API key.`;
}

/** Where each caller has their own token, the server may have none to try. */
async function probe(engine: Engine, lacksToken: boolean): Promise<Health> {
  const { title } = engine.info.api;
  try {
    const { tokenChecked } = await engine.probe(new AbortController().signal, lacksToken);
    if (lacksToken) return { state: 'ok', detail: `${title} answers.` };
    const credential = tokenChecked
      ? ' and accepts the credential'
      : '; it has no read that proves the credential';
    return { state: 'ok', detail: `${title} answers${credential}.` };
  } catch (error) {
    const state = error instanceof ToolError ? STATES[error.kind] : undefined;
    const answered = error instanceof ToolError && error.status !== undefined;
    return {
      state: !state || (state === 'unreachable' && answered) ? 'error' : state,
      detail: messageOf(error),
    };
  }
}
