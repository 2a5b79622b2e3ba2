import {
  Client as Client2026,
  StreamableHTTPClientTransport as Http2026,
} from '@modelcontextprotocol/client';
import {
  DEFAULT_INHERITED_ENV_VARS,
  StdioClientTransport as Stdio2026,
} from '@modelcontextprotocol/client/stdio';
import { AjvJsonSchemaValidator as Validator2026 } from '@modelcontextprotocol/client/validators/ajv';
import { Client as Client2025 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Stdio2025 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as Http2025 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator as Validator2025 } from '@modelcontextprotocol/sdk/validation/ajv';
import { binOf, type HttpServer, type Program, sandbox, startHttp } from './process.js';

export type Era = '2025' | '2026';

type Reply = boolean | { action: 'accept' | 'decline' | 'cancel'; content?: Record<string, unknown> };

export interface ConnectOptions extends Program {
  era?: Era;
  transport?: 'stdio' | 'http';
  /** Joins a server from `startHttp`, and leaves it running. */
  http?: HttpServer;
  /** `true` ticks the box, `false` declines. Without this, the client cannot ask. */
  dialog?: (question: string) => Reply | Promise<Reply>;
  /** The client says that it shows MCP Apps. */
  views?: boolean;
  /** Over HTTP, in place of the server's API key. */
  headers?: Record<string, string>;
  authProvider?: object;
}

export interface CallOptions {
  signal?: AbortSignal;
  timeout?: number;
  onprogress?: (progress: { progress: number; total?: number }) => void;
}

export type Session = Awaited<ReturnType<typeof connect>>;

/** Starts a built server and connects the official client of that era to it. */
export async function connect(options: ConnectOptions) {
  const era = options.era ?? '2026';
  const questions: string[] = [];
  const client = createClient(era, options, questions);
  const link =
    options.http || options.transport === 'http' ? await httpLink(era, options) : stdioLink(era, options);
  const close = async () => {
    await client.close();
    await link.release();
  };
  // Clients check results against output schemas only once they have listed the tools.
  const { tools } = await client
    .connect(link.transport)
    .then(() => client.listTools())
    .catch(async (error) => {
      await close();
      throw new Error(`Could not connect: ${error.message}\n${link.stderr()}`, { cause: error });
    });

  const call = (name: string, args: Record<string, unknown> = {}, callOptions?: CallOptions) =>
    client instanceof Client2025
      ? client.callTool({ name, arguments: args }, undefined, callOptions)
      : client.callTool({ name, arguments: args }, callOptions);

  return {
    client,
    tools,
    questions,
    pid: link.pid(),
    stderr: link.stderr,
    close,
    call,
    /** The structured result. Throws if the call failed. */
    async ok(name: string, args: Record<string, unknown> = {}) {
      const result = await call(name, args);
      if (result.isError) throw new Error(`${name} failed: ${textOf(result)}`);
      return result.structuredContent;
    },
    /** The error's text, also for an unknown tool. Throws if the call succeeded. */
    async fails(name: string, args: Record<string, unknown> = {}): Promise<string> {
      const result = await call(name, args).catch((error) => {
        if (!error.message.includes('Unknown tool')) throw error;
        return { isError: true, content: [{ type: 'text', text: error.message }] };
      });
      if (!result.isError) throw new Error(`${name} should have failed, but gave: ${textOf(result)}`);
      return textOf(result);
    },
  };
}

export function textOf(result): string {
  return result.content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
}

/** A client compiles every output schema of its server, which takes about as long as starting that server. */
function compilingOnce(validator) {
  const compiled = new Map();
  return {
    getValidator(schema) {
      const key = JSON.stringify(schema);
      if (!compiled.has(key)) compiled.set(key, validator.getValidator(schema));
      return compiled.get(key);
    },
  };
}

const VALIDATORS = { 2025: compilingOnce(new Validator2025()), 2026: compilingOnce(new Validator2026()) };

function createClient(era: Era, { dialog, views }: ConnectOptions, questions: string[]) {
  const identity = { name: 'toolcast-tests', version: '1.0.0' };
  const capabilities = {
    ...(dialog && { elicitation: {} }),
    ...(views && {
      extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
    }),
  };
  const options = { capabilities, jsonSchemaValidator: VALIDATORS[era] };
  const client =
    era === '2025'
      ? new Client2025(identity, options)
      : new Client2026(identity, { ...options, versionNegotiation: { mode: { pin: '2026-07-28' } } });
  if (dialog) {
    client.setRequestHandler(
      era === '2025' ? ElicitRequestSchema : 'elicitation/create',
      async ({ params }) => {
        questions.push(params.message);
        const reply = await dialog(params.message);
        if (typeof reply !== 'boolean') return reply;
        return reply ? { action: 'accept', content: { confirm: true } } : { action: 'decline' };
      },
    );
  }
  return client;
}

/** The 2026 client starts a second process to probe its own transport class, but not a subclass. */
class SingleProcess2026 extends Stdio2026 {}

function stdioLink(era: Era, program: Program) {
  const { env, cwd, remove } = sandbox(program);
  const withheld = Object.fromEntries(DEFAULT_INHERITED_ENV_VARS.map((name) => [name, undefined]));
  const transport = new (era === '2025' ? Stdio2025 : SingleProcess2026)({
    command: process.execPath,
    args: [binOf(program)],
    env: { ...withheld, ...env },
    cwd,
    stderr: 'pipe',
  });
  let stderr = '';
  transport.stderr.setEncoding('utf8').on('data', (text) => {
    stderr += text;
  });
  return { transport, pid: () => transport.pid as number, stderr: () => stderr, release: remove };
}

async function httpLink(era: Era, options: ConnectOptions) {
  const server = options.http ?? (await startHttp(options));
  const transport = new (era === '2025' ? Http2025 : Http2026)(server.url, {
    requestInit: { headers: options.headers ?? server.headers },
    authProvider: options.authProvider,
  });
  const release = () => (options.http ? undefined : server.stop());
  return { transport, pid: () => server.pid, stderr: server.stderr, release };
}
