import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { listen } from '../../support/loopback.js';
import { specChecker } from '../../support/spec-check.js';
import { Refusal } from './fields.js';
import { type Answer, type Call, html, routesFor } from './routes.js';
import { State } from './state.js';

export interface StandInOptions {
  /** Set to false to skip holding each reply against the spec. */
  checkSpec?: boolean;
  /** Where Linkding is installed, such as `/linkding`. It is part of the returned `url`. */
  contextPath?: string;
}

export interface SeenRequest {
  method: string;
  path: string;
  query: Record<string, string>;
  body: unknown;
  headers: IncomingHttpHeaders;
}

export interface StandIn {
  url: string;
  token: string;
  requests: SeenRequest[];
  /** Its replies that depart from the spec. */
  problems: string[];
  state: State;
  close(): Promise<void>;
}

const TOKEN = '0f1e2d3c4b5a69788796a5b4c3d2e1f0aabbccdd';

/** A small Linkding 1.46 on SQLite, with the quirks that were recorded on the real one. */
export async function startStandIn({
  checkSpec = true,
  contextPath = '',
}: StandInOptions = {}): Promise<StandIn> {
  const state = new State();
  const routes = routesFor(state);
  const checker = checkSpec ? specChecker('linkding') : undefined;
  const requests: SeenRequest[] = [];
  const problems: string[] = [];
  let writing = false;

  async function answer({ method, path, headers }: SeenRequest, call: Call): Promise<Answer> {
    if (!path.startsWith(`${contextPath}/api/`)) return html(404, 'Not Found');
    if (!path.endsWith('/')) return { ...html(301, 'Moved'), headers: { location: `${path}/` } };
    const route = routes[`${method} ${path.slice(`${contextPath}/api`.length).replace(/\d+/g, '#')}`];
    const isUnknown = (part: string, since: number) => path.includes(part) && state.isOlderThan(since);
    if (!route || isUnknown('/assets/', 39) || isUnknown('/bundles/', 41)) return html(404, 'Not Found');
    if (method === 'DELETE' && isUnknown('/tags/', 46)) {
      throw new Refusal(405, { detail: 'Method "DELETE" not allowed.' });
    }
    if (!/application\/json|\*\/\*/.test(headers.accept ?? '*/*')) {
      throw new Refusal(406, { detail: 'Could not satisfy the request Accept header.' });
    }
    if (headers.authorization?.replace(/^(Token|Bearer) /, '') !== TOKEN) {
      throw new Refusal(401, { detail: 'Invalid token.' });
    }
    if (method === 'GET') return route(call);

    // SQLite answers "database is locked" to a write that overlaps another.
    if (writing) return html(500, 'Server Error (500)');
    writing = true;
    await nextTurn();
    writing = false;
    return route(call);
  }

  const server = await listen(async (request, response) => {
    const url = new URL(request.url ?? '/', `http://${request.headers.host}`);
    const query = Object.fromEntries(url.searchParams);
    const { method = 'GET', headers } = request;
    let reply: Answer;
    try {
      const content = await readContent(request);
      const seen = { method, path: url.pathname, query, body: content.body, headers };
      requests.push(seen);
      const ids = (url.pathname.slice(contextPath.length).match(/\d+/g) ?? []).map(Number);
      reply = await answer(seen, { url, query, ids, ...content });
    } catch (error) {
      reply = error instanceof Refusal ? error : html(500, String(error));
    }

    const { status, body } = reply;
    const isJson = typeof body === 'object' && !Buffer.isBuffer(body);
    const contentType = isJson ? 'application/json' : reply.headers?.['content-type'];
    const apiPath = url.pathname.slice(contextPath.length);
    problems.push(...(checker?.problems({ method, url: apiPath, status, contentType, body }) ?? []));
    response.writeHead(status, { ...(isJson && { 'content-type': contentType }), ...reply.headers });
    // Written apart from the end, so that there is no Content-Length, as on Linkding's downloads.
    if (body !== undefined) response.write(isJson ? JSON.stringify(body) : body);
    response.end();
  });

  return { url: server.url + contextPath, token: TOKEN, requests, problems, state, close: server.close };
}

async function readContent(request: IncomingMessage): Promise<Pick<Call, 'body' | 'file'>> {
  const bytes = await buffer(request);
  const type = request.headers['content-type'] ?? '';
  if (bytes.length === 0) return { body: undefined };
  if (type.startsWith('application/json')) return { body: JSON.parse(bytes.toString()) };
  if (!type.startsWith('multipart/'))
    throw new Refusal(415, { detail: 'Unsupported media type in request.' });

  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const part = form.get('file');
  if (!(part instanceof File)) return { body: {} };
  const file = {
    name: part.name,
    type: part.type.split(';')[0],
    bytes: Buffer.from(await part.arrayBuffer()),
  };
  return { body: { ...Object.fromEntries(form), file: file.name }, file };
}
