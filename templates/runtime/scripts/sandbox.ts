// Gives a script a thread of its own, answers its requests, and ends it at a limit.
/// <reference path="./modules.d.ts" />
import { MessageChannel, Worker } from 'node:worker_threads';
import { ToolError } from '../errors.js';
import { type Limit, MEMORY_MB, MOST_AT_ONCE, overLimit, WAITING_FACTOR } from './limits.js';
import type { Job, Outcome, Request, Response } from './protocol.js';
import workerSource from './worker.ts?bundled';

let running = 0;

export interface Run extends Pick<Job, 'code' | 'names' | 'time'> {
  seconds: Limit;
  /** Aborting ends the script, and the run rejects with the reason. */
  stop: AbortController;
  answer(request: Request): Promise<Response>;
}

export async function runInSandbox({ seconds, stop, answer, ...script }: Run): Promise<Outcome> {
  stop.signal.throwIfAborted();
  if (running >= MOST_AT_ONCE) {
    const advice = 'Nothing was changed. Try again once one has ended.';
    throw new ToolError('rate-limited', `${MOST_AT_ONCE} scripts are running, which is the limit. ${advice}`);
  }
  const { port1: port, port2 } = new MessageChannel();
  const bell = new Int32Array(new SharedArrayBuffer(4));
  const workerData: Job = { ...script, memoryBytes: MEMORY_MB * 2 ** 20, port: port2, bell };
  const worker = new Worker(workerSource, {
    eval: true,
    workerData,
    transferList: [port2],
    env: {},
    execArgv: [],
  });
  running += 1;

  const stopAfter = (ms: number, what: string, advice: string): NodeJS.Timeout =>
    setTimeout(() => stop.abort(overLimit(what, advice + seconds.orRaise)), ms);
  const longest = seconds.most * WAITING_FACTOR;
  const overall = stopAfter(longest * 1000, `ran for ${longest} s`, 'Do the job in parts');
  // Only the time between the server's answers is the script's own.
  let computing: NodeJS.Timeout | undefined;
  let [leftMs, since] = [seconds.most * 1000, 0];
  const resume = (): void => {
    since = performance.now();
    computing = stopAfter(leftMs, `computed for ${seconds.most} s`, 'Look for a loop that does not end');
  };

  try {
    return await new Promise<Outcome>((resolve, reject) => {
      stop.signal.addEventListener('abort', () => reject(stop.signal.reason));
      worker.once('online', resume).once('message', resolve).once('error', reject);
      const serve = async (request: string): Promise<void> => {
        clearTimeout(computing);
        leftMs -= performance.now() - since;
        if (leftMs < 0) return resume();
        const response = await answer(JSON.parse(request));
        if (stop.signal.aborted) return;
        port.postMessage(JSON.stringify(response));
        Atomics.store(bell, 0, 1);
        Atomics.notify(bell, 0);
        resume();
      };
      port.on('message', (request: string) => void serve(request).catch(reject));
    });
  } finally {
    clearTimeout(overall);
    clearTimeout(computing);
    port.close();
    await worker.removeAllListeners('online').terminate();
    running -= 1;
  }
}
