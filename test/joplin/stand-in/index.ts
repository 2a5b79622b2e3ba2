import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listen } from '../../support/loopback.js';
import { specChecker } from '../../support/spec-check.js';
import { type Call, FileReply, routes } from './routes.js';
import { Failure, newId, State } from './state.js';

export interface StandIn {
  url: string;
  token: string;
  /** Without the token. */
  requests: { method: string; path: string; query: Record<string, string>; body: unknown }[];
  /** Each reply that departed from the spec. */
  problems: string[];
  state: State;
  close(): Promise<void>;
}

const CHUNK_BYTES = 65_536;

/** A small Joplin with the faults of the real one. It starts empty, and fetches nothing. */
export async function startStandIn({ checkSpec = true, token = newId() + newId() } = {}): Promise<StandIn> {
  const state = new State();
  const checker = checkSpec ? specChecker('joplin') : undefined;
  const requests: StandIn['requests'] = [];
  const problems: string[] = [];

  async function answer(request: IncomingMessage): Promise<unknown> {
    const { pathname: path, searchParams } = new URL(request.url ?? '', 'http://stand-in');
    const { token: given, ...query } = Object.fromEntries(searchParams);
    const method = request.method ?? '';
    const { body, file } = await contentOf(request);
    requests.push({ method, path, query, body });
    if (path === '/ping') return new FileReply(Buffer.from('JoplinClipperServer'), 'text/plain');
    if (path === '/auth/check') return { valid: given === token };
    if (given !== token) throw new Failure(403, `${given ? 'Invalid' : 'Missing'} "token" parameter`);
    const segments = path.slice(1).split('/');
    if (!Object.hasOwn(routes, segments[0])) throw new Failure(404, 'Not Found');
    return routes[segments[0]](state, { method, segments, query, body: body ?? {}, file });
  }

  const server = await listen(async (request, response) => {
    let status = 200;
    const body = await answer(request).catch((error) => {
      const failure = error instanceof Failure ? error : new Failure(500, error.message);
      status = failure.status;
      return {
        error: `${failure.message}: \n\nError: ${failure.message}\n    at Api.route (/app/node_modules/@joplin/lib/services/rest/Api.js:151:37)`,
      };
    });
    const isFile = body instanceof FileReply;
    const contentType = isFile ? body.mime : body === undefined ? 'text/plain' : 'application/json';
    const { method = '', url = '' } = request;
    if (checker) problems.push(...checker.problems({ method, url, status, contentType, body }));
    response
      .writeHead(status, { 'content-type': contentType })
      .end(isFile ? body.bytes : JSON.stringify(body));
  });
  return { ...server, token, requests, problems, state };
}

async function contentOf(request: IncomingMessage): Promise<Partial<Pick<Call, 'body' | 'file'>>> {
  const bytes = await buffer(request);
  if (request.method !== 'POST' && request.method !== 'PUT') return {};
  const type = request.headers['content-type'] ?? '';
  if (type.startsWith('multipart/')) {
    const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
    const [props, data] = [form.get('props'), form.get('data')];
    if (typeof props !== 'string')
      throw new Failure(500, "Cannot read properties of undefined (reading 'length')");
    const file =
      data instanceof File ? { name: data.name, bytes: Buffer.from(await data.arrayBuffer()) } : undefined;
    return { body: JSON.parse(props), file };
  }
  // Joplin decodes each network chunk alone, which breaks a character that spans two.
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) text += bytes.toString('utf8', at, at + CHUNK_BYTES);
  return { body: JSON.parse(text) };
}
