import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listening {
  /** The origin, without a trailing slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves a handler on a free port of 127.0.0.1. */
export async function listen(handler: RequestListener): Promise<Listening> {
  const server = createServer(handler);
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** HTML, or a body of another type. */
export type Page = string | { type: string; body: string | Uint8Array };

/**
 * Serves pages for an app to fetch, looked up by path without the query; any other path is a 404.
 * `pages` is read at each request, so a test may add to it. `hits` lists each path asked for, with its query.
 */
export async function servePages(pages: Record<string, Page>): Promise<Listening & { hits: string[] }> {
  const hits: string[] = [];
  const server = await listen((request, response) => {
    const target = request.url ?? '/';
    hits.push(target);
    const page = pages[target.replace(/\?.*/, '')];
    const { type, body } =
      typeof page === 'object'
        ? page
        : { type: 'text/html; charset=utf-8', body: page ?? '<title>Not found</title>' };
    response.writeHead(page === undefined ? 404 : 200, { 'content-type': type }).end(body);
  });
  return { ...server, hits };
}
