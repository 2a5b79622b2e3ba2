// Gives a decoder a thread of its own, and ends it at a limit or when the call is cancelled.
import { Worker } from 'node:worker_threads';
import type { FileCall } from '../../runtime/tool.js';
import { type Outcome, overLimit, Undecodable } from './protocol.js';

const MOST_AT_ONCE = 2;
const HEAP_MB = 512;
const MEMORY_MB = 1024;
const WATCH_MS = 50;

let running = 0;
const waiting = new Set<() => void>();

async function takeTurn(signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  if (running < MOST_AT_ONCE) {
    running += 1;
    return;
  }
  await new Promise<void>((resolve, reject) => {
    const leave = (): unknown => waiting.delete(begin) && reject(signal?.reason);
    const begin = (): void => {
      signal?.removeEventListener('abort', leave);
      resolve();
    };
    waiting.add(begin);
    signal?.addEventListener('abort', leave);
  });
}

function passTurn(): void {
  const [next] = waiting;
  if (next && waiting.delete(next)) next();
  else running -= 1;
}

async function run<Value>(source: string, bytes: Uint8Array, call: FileCall): Promise<Outcome<Value>> {
  const { signal, settings } = call;
  signal?.throwIfAborted();
  const before = process.memoryUsage.rss();
  // A copy, since the reply may be a view of a larger buffer, and the call still needs it.
  const workerData = new Uint8Array(bytes);
  const worker = new Worker(source, {
    eval: true,
    workerData,
    transferList: [workerData.buffer],
    env: {},
    execArgv: [],
    // Libraries print warnings, and the server's stdout is the client's connection.
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  worker.stdout.resume();
  worker.stderr.resume();
  const timers: NodeJS.Timeout[] = [];
  const cancel = (): unknown => worker.terminate();
  signal?.addEventListener('abort', cancel);
  try {
    return await new Promise<Outcome<Value>>((resolve, reject) => {
      const tooSlow = `Decoding the file took over ${settings.decodeSeconds} s. The user can raise ${call.settingName('decodeSeconds')}.`;
      const tooHungry = overLimit(`needs over ${MEMORY_MB} MB of memory`);
      timers.push(
        setTimeout(() => reject(new Undecodable('too_slow', tooSlow)), (settings.decodeSeconds ?? 0) * 1000),
        // A thread's own limit counts neither buffers nor WebAssembly, which is where a file unpacks to.
        setInterval(() => {
          if (process.memoryUsage.rss() - before > MEMORY_MB * 2 ** 20) reject(tooHungry);
        }, WATCH_MS),
      );
      const gaveUp = new Undecodable('damaged', 'The file could not be decoded. It may be damaged.');
      worker
        .once('message', resolve)
        .once('exit', () => reject(signal?.reason ?? gaveUp))
        .on('error', ({ code }: NodeJS.ErrnoException) =>
          reject(
            code === 'ERR_WORKER_OUT_OF_MEMORY' ? overLimit(`needs over ${HEAP_MB} MB of memory`) : gaveUp,
          ),
        );
    });
  } finally {
    signal?.removeEventListener('abort', cancel);
    for (const timer of timers) clearTimeout(timer);
    await worker.terminate();
  }
}

/** `source` is a program that calls `answerWith`. */
export async function decode<Value>(source: string, bytes: Uint8Array, call: FileCall): Promise<Value> {
  await takeTurn(call.signal);
  const outcome = await run<Value>(source, bytes, call).finally(passTurn);
  if ('value' in outcome) return outcome.value;
  throw new Undecodable(outcome.why, outcome.message);
}
