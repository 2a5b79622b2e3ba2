import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import readline from 'node:readline';
import type { JsonObject, ToolListing } from '../templates/runtime/contract.js';

export interface Launch {
  entry: string;
  /** The whole environment, so that no proxy or token of the person who runs this reaches a server. */
  env: Record<string, string>;
  /** The client then says yes to each. */
  hasDialogs?: boolean;
}

export interface CallResult {
  content: { text?: string }[];
  structuredContent?: JsonObject;
  isError?: boolean;
}

/** An MCP server in a child process. The client is bare JSON-RPC, so that it adds little to what is timed. */
export class StdioServer {
  /** While it is set, calls ask for progress. */
  onProgress: (() => void) | undefined;
  onDialog: (() => void) | undefined;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string>;
  #log = '';
  #lastId = 0;

  private constructor({ entry, env }: Launch) {
    this.#child = spawn(process.execPath, [entry], { env });
    this.#child.stderr.on('data', (chunk) => {
      this.#log += chunk;
    });
    this.#lines = readline.createInterface(this.#child.stdout)[Symbol.asyncIterator]();
  }

  /** Starts a server, shakes hands, and ends it after `work`. */
  static async use<Result>(launch: Launch, work: (server: StdioServer) => Promise<Result>): Promise<Result> {
    const server = new StdioServer(launch);
    const closed = once(server.#child, 'close');
    try {
      const clientInfo = { name: 'bench', version: '1' };
      const capabilities = launch.hasDialogs ? { elicitation: {} } : {};
      await server.#request('initialize', { protocolVersion: '2025-06-18', capabilities, clientInfo });
      server.#send({ method: 'notifications/initialized' });
      return await work(server);
    } finally {
      server.#child.kill('SIGKILL');
      await closed;
    }
  }

  async listTools(): Promise<ToolListing[]> {
    const { tools } = await this.#request<{ tools: ToolListing[] }>('tools/list', {});
    if (tools.length === 0) throw new Error('The server lists no tools.');
    return tools;
  }

  async call(name: string, args: JsonObject): Promise<CallResult> {
    const _meta = this.onProgress && { progressToken: name };
    const result = await this.#request<CallResult>('tools/call', { name, arguments: args, _meta });
    if (result.isError) throw new Error(`${name} failed: ${result.content[0]?.text}`);
    return result;
  }

  /** Since the spawn, over all threads. Unlike `stat`, which counts in ticks of 10 ms, `schedstat` is exact. */
  cpuMs(): number {
    const tasks = `/proc/${this.#child.pid}/task`;
    return fs
      .readdirSync(tasks)
      .map((task) => Number.parseInt(fs.readFileSync(`${tasks}/${task}/schedstat`, 'utf8'), 10) / 1e6)
      .reduce((sum, ms) => sum + ms);
  }

  residentMb(): number {
    return this.#megabytes('VmRSS');
  }

  peakMb(): number {
    return this.#megabytes('VmHWM');
  }

  #megabytes(field: string): number {
    const status = fs.readFileSync(`/proc/${this.#child.pid}/status`, 'utf8');
    return Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(status)?.[1]) / 1024;
  }

  #send(message: JsonObject): void {
    this.#child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }

  async #request<Result>(method: string, params: JsonObject): Promise<Result> {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    for (;;) {
      const line = await this.#lines.next();
      if (line.done) throw new Error(`The server ended during ${method}:\n${this.#log.slice(-2000)}`);
      const reply: { id?: number; method?: string; result: Result; error?: { message: string } } = JSON.parse(
        line.value,
      );
      if (reply.error) throw new Error(`${method} failed: ${reply.error.message}`);
      if (reply.method === 'notifications/progress') this.onProgress?.();
      if (reply.method === 'elicitation/create') {
        this.onDialog?.();
        this.#send({ id: reply.id, result: { action: 'accept', content: { confirm: true } } });
      } else if (reply.id === id) return reply.result;
    }
  }
}
