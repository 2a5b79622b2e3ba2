// The progress of one call. A client ends a call that shows no sign of life, so a silence gets a pulse.
import type { ServerContext } from '@modelcontextprotocol/server';
import type { Caller } from '../contract.js';

const SILENCE_MS = 1500;
/** Progress must rise, so a sign of life with nothing more done adds this. */
const PULSE = 1e-6;
/** A call that comes back with the answer to its question goes on from where it was. */
const progressSoFar = new WeakMap<AbortSignal, number>();

export interface Progress {
  report: NonNullable<Caller['progress']>;
  stop(): void;
}

/** Undefined when the client does not want any. There is no total until the work has been counted. */
export function startProgress({ mcpReq }: ServerContext): Progress | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let total: number | undefined;
  const notify = (done: number): void => {
    const progress = Math.max(done, (progressSoFar.get(mcpReq.signal) ?? 0) + PULSE);
    progressSoFar.set(mcpReq.signal, progress);
    // A client that has gone must not fail the work that it was watching.
    mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, progress, total } })
      .catch(() => undefined);
  };
  const pulse = setInterval(notify, SILENCE_MS, 0);
  return {
    report(done, of) {
      total = of;
      notify(done);
      pulse.refresh();
    },
    stop: () => clearInterval(pulse),
  };
}
