import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { listen, type Page } from '../../support/loopback.js';
import { specChecker } from '../../support/spec-check.js';
import { accountRoutes } from './account.js';
import { collectionRoutes } from './collections.js';
import { linkRoutes } from './links.js';
import { type Call, crash, type Reply, refuse } from './replies.js';
import { searchRoutes } from './search.js';
import { MEMBER, OWNER, State } from './state.js';
import { tagRoutes } from './tags.js';

export interface StandInOptions {
  meilisearch?: boolean;
  /** What the app would find at a saved URL, by path. */
  pages?: Record<string, Page>;
  /** False skips holding each reply against the spec. */
  checkSpec?: boolean;
}

export type StandIn = Awaited<ReturnType<typeof startStandIn>>;

const token = 'stand-in-owner-token-0123456789';
const memberToken = 'stand-in-member-token-0123456789';
const USERS = new Map([
  [`Bearer ${token}`, OWNER],
  [`Bearer ${memberToken}`, MEMBER],
]);
const routes = { ...linkRoutes, ...searchRoutes, ...collectionRoutes, ...tagRoutes, ...accountRoutes };
const knownPaths = new Set(Object.keys(routes).map((route) => route.split(' ')[1]));

function answer(method: string, path: string, call: Call): Reply | undefined {
  const template = path.replace(/^\/api\/v1/, '').replace(/\/\d+/, '/{id}');
  if (
    !path.startsWith('/api/v1/') ||
    !knownPaths.has(template) ||
    (call.state.isOld && template === '/worker')
  ) {
    return { status: 404, contentType: 'text/html', body: '<!DOCTYPE html><title>404</title>' };
  }
  if (!call.userId && template !== '/config') return refuse(401, 'You must be logged in.');
  try {
    return routes[`${method} ${template}`]?.(call);
  } catch {
    return crash();
  }
}

/** The app looks a link's tag up and then inserts it, and crashes if another request got in between. */
async function losesRaceForTag(state: State, body): Promise<boolean> {
  const isNew = ({ name }) =>
    name !== undefined && !state.findTag(name, OWNER) && !state.findTag(name, MEMBER);
  const fresh = body?.tags?.filter(isNew) ?? [];
  if (fresh.length > 0) await setTimeout(40);
  return !fresh.every(isNew);
}

async function bodyOf(sent: Buffer, type = '') {
  if (!type.startsWith('multipart/')) return sent.length > 0 ? JSON.parse(sent.toString()) : undefined;
  const form = await new Response(sent, { headers: { 'content-type': type } }).formData();
  return { file: Buffer.from(await form.get('file').arrayBuffer()) };
}

/** A Linkwarden with two accounts and the quirks of the real one. */
export async function startStandIn({
  meilisearch = false,
  pages = {},
  checkSpec = true,
}: StandInOptions = {}) {
  const state = Object.assign(new State(), { meilisearch, pages });
  const checker = checkSpec ? specChecker('linkwarden') : undefined;
  const requests: { method: string; path: string; query: Record<string, string>; body: unknown }[] = [];
  const problems: string[] = [];

  const server = await listen(async (request, response) => {
    const { method = 'GET', headers } = request;
    const { pathname: path, searchParams } = new URL(request.url ?? '/', 'http://127.0.0.1');
    const body = await bodyOf(await buffer(request).catch(() => Buffer.alloc(0)), headers['content-type']);
    const query = Object.fromEntries(searchParams);
    requests.push({ method, path, query, body });

    const id = Number(path.match(/\/(\d+)/)?.[1]);
    const call = { state, userId: USERS.get(headers.authorization), id, query, body };
    const reply = (await losesRaceForTag(state, body)) ? crash() : answer(method, path, call);
    if (!reply) {
      problems.push(`${method} ${path}: the app never answers this`);
      return;
    }
    const isUnpaged = state.isOld && `${method} ${path}` === 'GET /api/v1/tags';
    const url = isUnpaged ? `${path}#unpaged` : path;
    // Uploads only seed the tests, so the spec leaves them out.
    if (!body?.file) problems.push(...(checker?.problems({ method, url, ...reply }) ?? []));
    response.writeHead(reply.status, reply.contentType ? { 'content-type': reply.contentType } : {});
    response.end(
      typeof reply.body === 'string' || Buffer.isBuffer(reply.body) ? reply.body : JSON.stringify(reply.body),
    );
  });

  return { ...server, token, memberToken, requests, problems, state };
}
