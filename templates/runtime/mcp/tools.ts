import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  ProtocolError,
  ProtocolErrorCode,
  type Server,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import type { Caller, Dialog, Engine, ToolResult } from '../contract.js';
import { digest } from '../fingerprint.js';
import { bytesOf, fitsMessage, MOST_MESSAGE_BYTES } from '../results/message.js';
import { SHEET_KEY } from '../review/sheet.js';
import { shortened } from '../words.js';
import { startProgress } from './progress.js';
import { showsViews } from './view.js';

/** Names both the question and its one box. */
const CONFIRM = 'confirm';
/** Also bounds the queue for locks, in which a call has one place. */
const MOST_RUNNING = 500;

const LONGEST_CLIENT_NAME = 60;
const LONGEST_NAME = 200;
const LONGEST_ERROR = 100_000;
let processKey: string | undefined;

/** `running` holds each call until it has a result, so that a shutdown can wait for it. */
export function serveTools(server: Server, engine: Engine, running: Set<Promise<unknown>>): void {
  server.setRequestHandler('tools/list', async ({ params }, context) =>
    pageOf((await engine.listTools(showsViews(capabilitiesOf(server, context)))) as Tool[], params?.cursor),
  );

  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const capabilities = capabilitiesOf(server, context);
    const withView = showsViews(capabilities);
    if (!engine.hasTool(params.name, withView)) {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `Unknown tool: ${shortened(params.name, LONGEST_NAME)}`,
      );
    }
    if (running.size >= MOST_RUNNING) {
      const text = `The server is busy with ${MOST_RUNNING} calls. Nothing was sent. Try again once some have finished.`;
      return { content: [{ type: 'text', text }], isError: true };
    }
    const progress = startProgress(context);
    let sheet: object | undefined;
    const view = (shown: object): void => {
      sheet = shown;
    };
    const call = engine.callTool(params.name, params.arguments ?? {}, {
      signal: context.mcpReq.signal,
      client: clientOf(server, context),
      canAsk: engine.settings.elicitation && showsForms(capabilities),
      answer: answerOf(context),
      progress: progress?.report,
      view: withView ? view : undefined,
    });
    running.add(call);
    try {
      const outcome = await call;
      if ('question' in outcome) return dialogOf(outcome);
      const result = withinMessage(outcome);
      const withSheet = sheet && { ...result, _meta: { [SHEET_KEY]: sheet } };
      return { ...(withSheet && fitsMessage(withSheet) ? withSheet : result) };
    } finally {
      progress?.stop();
      running.delete(call);
    }
  });
}

/** One page unless the list is too large for a message, since some clients never ask for a second. */
function pageOf(all: Tool[], cursor: string | undefined): { tools: Tool[]; nextCursor?: string } {
  const start = cursor ? all.findIndex(({ name }) => name === cursor) : 0;
  if (start === -1)
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Unknown cursor. List from the start.');
  const rest = all.slice(start);
  let bytes = 0;
  const end = rest.findIndex((tool, index) => {
    bytes += bytesOf(tool) + 1;
    return index > 0 && bytes > MOST_MESSAGE_BYTES;
  });
  return end === -1 ? { tools: rest } : { tools: rest.slice(0, end), nextCursor: rest[end]?.name };
}

/** A result has been fitted already, but an error may quote any amount of its arguments. */
function withinMessage(result: ToolResult): ToolResult {
  if (!result.isError) return result;
  const content = result.content.map((block) =>
    block.type === 'text' ? { ...block, text: shortened(block.text, LONGEST_ERROR) } : block,
  );
  return { ...result, content };
}

/** A 2026 client declares its capabilities on each request, a 2025 client once. */
function capabilitiesOf(server: Server, context: ServerContext): ClientCapabilities | undefined {
  const envelope = context.mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  return envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities();
}

/** Without a session, only its name and its user tell one HTTP client from another. A session's id is a secret. */
function clientOf(server: Server, { mcpReq, sessionId, http }: ServerContext): Caller['client'] {
  const envelope = mcpReq.envelope as Record<string, { name?: unknown } | undefined> | undefined;
  const name = String((envelope?.[CLIENT_INFO_META_KEY] ?? server.getClientVersion())?.name ?? '');
  processKey ??= crypto.randomUUID();
  return {
    key: digest(JSON.stringify([processKey, sessionId, name, http?.authInfo?.clientId])),
    name: name.slice(0, LONGEST_CLIENT_NAME),
  };
}

/** A bare `elicitation: {}` means forms; a client that names only `url` cannot show one. */
function showsForms(capabilities: ClientCapabilities | undefined): boolean {
  const modes = capabilities?.elicitation;
  return modes !== undefined && (modes.form !== undefined || modes.url === undefined);
}

function dialogOf({ question, state }: Dialog): InputRequiredResult {
  const form = inputRequired.elicit({
    message: question,
    requestedSchema: {
      type: 'object',
      properties: { [CONFIRM]: { type: 'boolean', title: 'Yes, go ahead', default: false } },
      required: [CONFIRM],
    },
  });
  return inputRequired({ inputRequests: { [CONFIRM]: form }, requestState: state });
}

/** The SDK passes on answers that nobody asked for, and does not check them against the form. */
function answerOf({ mcpReq }: ServerContext): Caller['answer'] {
  const state = mcpReq.requestState();
  const reply = inputResponse(mcpReq.inputResponses, CONFIRM);
  if (typeof state !== 'string' || reply.kind !== 'elicit') return undefined;
  if (reply.action !== 'accept')
    return { state, verdict: reply.action === 'decline' ? 'declined' : 'cancelled' };
  return { state, verdict: reply.content?.[CONFIRM] === true ? 'approved' : 'unticked' };
}
