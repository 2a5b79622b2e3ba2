import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  type Server,
  UriTemplate,
} from '@modelcontextprotocol/server';
import type { Engine, ListedResource, ResourceListing } from '../contract.js';
import { messageOf, ToolError } from '../errors.js';
import { fitsMessage, tooLarge } from '../results/message.js';
import { PAGE_URI } from '../review/sheet.js';
import type { ChangeFeed } from './feed.js';
import { protocolErrorOf } from './menu.js';
import { readPage } from './view.js';

const QUERY_EXPRESSION = /\{\?([^}]*)\}$/;
const MAX_SUBSCRIPTIONS = 1000;
const LISTING_MS = 5000;

export function serveResources(server: Server, engine: Engine, declared: ResourceListing[]): void {
  const listings = declared.flatMap(({ tool, ...listing }) => (!tool || engine.hasTool(tool) ? listing : []));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: listings }));

  server.setRequestHandler('resources/list', async (_, { mcpReq }) => {
    const fixed = listings
      .map(({ uriTemplate, ...listing }) => ({ ...listing, uri: uriTemplate.replace(QUERY_EXPRESSION, '') }))
      .filter(({ uri }) => !UriTemplate.isTemplate(uri));
    return { resources: [...fixed, ...(await recentResources(engine, mcpReq.signal))] };
  });

  server.setRequestHandler('resources/read', async ({ params: { uri } }, { mcpReq }) => {
    if (uri === PAGE_URI && engine.hasView) return readPage();
    for (const { name, uriTemplate } of listings) {
      const variables = matchUri(uriTemplate, uri);
      if (!variables) continue;
      try {
        const result = {
          contents: [{ uri, ...(await engine.readResource(name, variables, mcpReq.signal)) }],
        };
        if (fitsMessage(result)) return result;
        const advice = `Read it with a tool, which gives text in parts, or open it in ${engine.info.api.title}.`;
        throw new ToolError('invalid-input', `${tooLarge('The resource', result)} ${advice}`);
      } catch (error) {
        const isMissing = error instanceof ToolError && error.kind === 'not-found';
        throw isMissing ? new ResourceNotFoundError(uri, error.message) : protocolErrorOf(error);
      }
    }
    const forms = listings.map(({ uriTemplate }) => uriTemplate).join(', ');
    throw new ResourceNotFoundError(uri, `Resource not found. This server has: ${forms || 'no resources'}.`);
  });
}

/** Clients ask for this list as they connect, and some give up on a server whose answer is an error, or late. */
async function recentResources(engine: Engine, signal: AbortSignal): Promise<ListedResource[]> {
  const late = AbortSignal.timeout(LISTING_MS);
  try {
    const menu = await engine.menu?.();
    return (await menu?.recentResources(AbortSignal.any([signal, late]))) ?? [];
  } catch (error) {
    const why = late.aborted ? `${engine.info.api.title} is slow to answer.` : messageOf(error);
    engine.log(`Recent records are left out of the list of resources. ${why}`);
    return [];
  }
}

/** Tells whether a notification would reach a client now. Over HTTP, that takes an open stream. */
export interface Reach {
  reachable: boolean;
  onchange?: () => void;
}

/** The 2025 way to follow a resource. In 2026 the SDK routes `subscriptions/listen` itself. */
export function serveSubscriptions(server: Server, feed: ChangeFeed, reach: Reach): void {
  const uris = new Set<string>();
  const listener = (uri: string): void => {
    if (uris.has(uri)) server.sendResourceUpdated({ uri }).catch(() => undefined);
  };
  const update = (): void => (reach.reachable && uris.size > 0 ? feed.add(listener) : feed.remove(listener));
  reach.onchange = update;
  server.setRequestHandler('resources/subscribe', ({ params }) => {
    if (uris.size >= MAX_SUBSCRIPTIONS && !uris.has(params.uri)) {
      const advice = `A client can follow ${MAX_SUBSCRIPTIONS} resources. Unsubscribe from some first.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, advice);
    }
    uris.add(params.uri);
    update();
    return {};
  });
  server.setRequestHandler('resources/unsubscribe', ({ params }) => {
    uris.delete(params.uri);
    update();
    return {};
  });
  server.onclose = () => {
    uris.clear();
    update();
  };
}

/** The SDK's matcher requires every query variable and decodes nothing, so it gets only the path. */
function matchUri(template: string, uri: string): Record<string, string> | undefined {
  const [path = '', ...query] = uri.split('?');
  const optional = QUERY_EXPRESSION.exec(template)?.[1]?.split(',') ?? [];
  const given = [...new URLSearchParams(query.join('?'))];
  try {
    const matched = new UriTemplate(template.replace(QUERY_EXPRESSION, '')).match(path);
    if (!matched || given.some(([name]) => !optional.includes(name))) return undefined;
    const required = Object.entries(matched).map(([name, text]) => [name, decodeURIComponent(String(text))]);
    return Object.fromEntries([...required, ...given]);
  } catch {
    // A broken percent escape, or a URI too long to match.
    return undefined;
  }
}
