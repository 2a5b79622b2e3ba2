// Runs one script in QuickJS. It is bundled by itself, so its thread holds nothing of the server.
/// <reference path="./modules.d.ts" />
import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { JSException, type JSValueHandle, MAX_STACK_SIZE, QuickJS, type QuickJSOptions } from 'quickjs-wasi';
import wasm from 'quickjs-wasi/quickjs.wasm';
import { createGuards } from './guards.js';
import { setUpGuest } from './guest.js';
import { type Job, type Outcome, PAGING_NAME, SCRIPT_FILE } from './protocol.js';
import { answerAboutUrl, setUpUrls, URL_MEMBERS } from './urls.js';

const { code, names, time, memoryBytes, port, bell }: Job = workerData;

/** Calls go one at a time and in the script's order, so two runs on the same data plan the same writes. */
function askServer(request: string): string {
  Atomics.store(bell, 0, 0);
  port.postMessage(request);
  Atomics.wait(bell, 0, 0);
  return receiveMessageOnPort(port)?.message;
}

const wasi: QuickJSOptions['wasi'] = (memory) => ({
  clock_time_get(_clock: number, _precision: bigint, at: number): number {
    new DataView(memory.buffer).setBigUint64(at, BigInt(time) * 1_000_000n, true);
    return 0;
  },
  // The server's standard output is the protocol.
  fd_write: (): number => 8,
});

function failureOf(name: string, message: string, stack = ''): Outcome {
  if (name === 'InternalError' && message === 'out of memory') return { ended: 'out of memory' };
  return {
    ended: 'thrown',
    message: ['Error', 'ToolError'].includes(name) ? message : `${name}: ${message}`,
    stack,
  };
}

function thrown(vm: QuickJS, reason: JSValueHandle): Outcome {
  const value = vm.dump(reason);
  if (value instanceof Error) return failureOf(value.name, value.message, value.stack);
  return failureOf('Error', `It threw ${typeof value === 'object' ? JSON.stringify(value) : String(value)}`);
}

async function run(): Promise<Outcome> {
  /** A call that fails must end the script, whether or not anything awaits it. */
  const unhandled = new Map<number, Outcome>();
  const vm: QuickJS = await QuickJS.create({
    wasm,
    wasi,
    memoryLimit: memoryBytes,
    maxStackSize: MAX_STACK_SIZE,
    onUnhandledRejection(promise: JSValueHandle, reason: JSValueHandle, isHandled: boolean): void {
      if (isHandled) unhandled.delete(promise.identity);
      else unhandled.set(promise.dup().identity, thrown(vm, reason));
    },
  });
  const inSandbox = (source: (...args: never[]) => unknown): JSValueHandle =>
    vm.evalCode(`(${source})`, 'toolcast');
  const install = (
    setUp: (...args: never[]) => unknown,
    answer: (request: string) => string,
    ...more: JSValueHandle[]
  ): JSValueHandle => {
    let latest: JSValueHandle | undefined;
    const host = vm.newFunction(setUp.name, (request) => {
      // The script gets a reference of its own, so ours would keep every answer in its memory.
      latest?.dispose();
      latest = vm.newString(answer(String(request)));
      return latest;
    });
    return vm.callFunction(inSandbox(setUp), vm.undefined, host, ...more);
  };
  install(
    setUpUrls,
    (request) => JSON.stringify(answerAboutUrl(JSON.parse(request))),
    vm.hostToHandle(URL_MEMBERS),
  );
  const vocabulary = vm.hostToHandle({ tools: names, paging: PAGING_NAME.source });
  const start = install(setUpGuest, askServer, vocabulary, inSandbox(createGuards));
  // On the script's first line, so that line numbers are its own.
  const body = vm.evalCode(`(async () => {${code}\n})`, SCRIPT_FILE);
  const ending = vm.callFunction(start, vm.undefined, body);
  vm.executePendingJobs();

  const [failure] = unhandled.values();
  if (failure) return failure;
  if (ending.promiseState === 0) return { ended: 'stuck' };
  const settled = await vm.resolvePromise(ending);
  if ('error' in settled) return thrown(vm, settled.error);
  return { ended: 'well', json: settled.value.isUndefined ? undefined : String(settled.value) };
}

void run()
  .catch((error: Error) =>
    failureOf(error.name, error.message, error instanceof JSException ? error.stack : ''),
  )
  .then((outcome) => parentPort?.postMessage(outcome));
