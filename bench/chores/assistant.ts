// Makes the calls that a model would, says yes to each dialog, and counts what that costs.
import type { JsonObject } from '../../templates/runtime/contract.js';
import type { StdioServer } from '../stdio-server.js';

export class Assistant {
  calls = 0;
  /** Of the calls, those that a model needs in order to choose. Their bytes are not counted. */
  choosingCalls = 0;
  dialogs = 0;
  bytes = 0;
  readonly #server: StdioServer;
  #isChoosing = false;

  constructor(server: StdioServer) {
    this.#server = server;
    server.onDialog = (): void => void this.dialogs++;
  }

  async call<Result = JsonObject>(tool: string, args: JsonObject): Promise<Result> {
    const { content, structuredContent } = await this.#server.call(tool, args);
    this.calls++;
    if (this.#isChoosing) this.choosingCalls++;
    else this.bytes += Buffer.byteLength(content.map(({ text }) => text).join(''));
    return structuredContent as Result;
  }

  async choosing<Result>(read: () => Promise<Result>): Promise<Result> {
    this.#isChoosing = true;
    return read().finally(() => {
      this.#isChoosing = false;
    });
  }

  async script<Result>(kind: 'read' | 'write', code: string): Promise<Result> {
    return (await this.call<{ result: Result }>(`run_${kind}_script`, { code })).result;
  }

  batch(tool: string, each: JsonObject[]): Promise<unknown> {
    return this.call('batch', { calls: each.map((args) => ({ tool, arguments: args })) });
  }
}

/** One job, done in two ways that must come to the same. A job that only reads gives its answer. */
export interface Chore {
  title: string;
  classic(assistant: Assistant): Promise<unknown>;
  composed(assistant: Assistant): Promise<unknown>;
}

/** The chores of one app, each done on a fresh library. */
export interface Library<State> {
  app: string;
  seed(state: State): void;
  /** All that the chores may change, without ids or times. */
  contents(state: State): unknown;
  chores: Chore[];
}
