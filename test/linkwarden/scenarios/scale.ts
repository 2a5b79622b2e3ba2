import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../support/loopback.js';
import type { Account } from '../app.js';
import { startServer } from '../server.js';

const blank = (count: number) => Array(count).fill({});

/** A server whose every request passes a counter on its way to the app. */
async function counted({ url, token }: Account) {
  let requests = 0;
  const relay = await listen((incoming, outgoing) => {
    requests += 1;
    const { method, headers } = incoming;
    incoming.pipe(
      request(new URL(incoming.url, url), { method, headers }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  });
  const server = await startServer({ url: relay.url, token });
  onTestFinished(() => server.close().then(relay.close));
  return async (tool: string, args: object) => {
    requests = 0;
    await server.ok(tool, args);
    return requests;
  };
}

export function scaleScenarios(target: Account): void {
  test('requests do not grow with the library', { timeout: 300_000 }, async ({ app, annotate }) => {
    const requestsOf = await counted(target);
    async function costs(added: number) {
      const host = `${app.word()}.example`;
      await app.importLinks([{ url: `ftp://${host}/file` }, ...blank(added)]);
      const [pinned, collection_id] = [await app.addLink(), app.home.id];
      await app.pin(pinned.id);
      const retag = (query) => requestsOf('retag_links', { query, add_tags: [app.word()] });
      return {
        save_links: await requestsOf('save_links', { links: [{ url: app.url() }], collection_id }),
        create_link: await requestsOf('create_link', { url: app.url(), collection_id }),
        site: await retag(`site:${host}`),
        url: await retag(`url:ftp://${host}/file`),
        name: await retag(`name:${pinned.name}`),
        pinned: await requestsOf('search_links', { query: `pinned:true !${app.word()}` }),
        after: await retag('after:2999-01-01'),
      };
    }
    const [small, large] = [await costs(120), await costs(400)];
    await annotate(JSON.stringify(large));
    expect(large).toEqual(small);
  });

  test('every spelling of a URL is found, indexed or not, among many of its site', async ({
    app,
    server,
  }) => {
    const base = app.url().replace('/page?id=', '/');
    const spellings = [
      [`${base}/a/?b=2&a=1`, `${base}/a?a=1&b=2`],
      [`${base}/K\u00f6ln am Rhein`, `${base}/K%c3%b6ln%20am%20Rhein`],
      [`${base}/100%25_x`, `${base.replace('http', 'HTTPS')}/100%25_x/`],
      [`${base}/item?id=7`, `${base}/item?id=7`],
    ];
    const { links } = await app.importLinks([
      ...spellings.map(([url]) => ({ url })),
      ...Array(60).fill({ name: `${base}/item?id=8` }),
      ...blank(250),
    ]);
    const asked = spellings.map(([, url]) => ({ url }));
    const result = await server.ok('save_links', {
      links: [...asked, { url: `${base}/item` }],
      collection_id: app.home.id,
    });
    expect(result.already_saved).toEqual(asked.map(({ url }, index) => ({ url, link_id: links[index].id })));
    expect(await app.linksIn()).toMatchObject([{ url: `${base}/item` }]);
  });

  test('a batch saves a URL once, whatever the titles will be', async ({ app, server }) => {
    await app.importLinks(blank(110));
    const urls = [app.url(), app.url(), app.url()];
    const save = (...own) => ({
      tool: 'save_links',
      arguments: { links: own.map((url) => ({ url })), collection_id: app.home.id },
    });
    await server.ok('batch', { calls: [save(urls[0]), save(urls[1]), save(urls[0], urls[2])] });
    expect((await app.linksIn()).map(({ url }) => url)).toEqual(urls);
  });

  test.for([
    ['&utm_source=feed', ''],
    ['', '&utm_source=feed'],
  ])('a URL saved with "%s" and again with "%s" gets a warning', async ([first, second], { app, server }) => {
    const [base, collection_id] = [app.url(), app.home.id];
    const { id } = await app.addLink({ url: base + first });
    expect(await server.ok('save_links', { links: [{ url: base + second }], collection_id })).toMatchObject({
      saved_count: 0,
      warnings: [expect.stringContaining(`apart from tracking parameters, in links: ${id}`)],
    });
    expect((await server.ok('create_link', { url: base + second, collection_id })).warnings).toEqual([
      expect.stringContaining(`(${id}), apart from tracking parameters`),
    ]);
    expect(await app.linksIn()).toHaveLength(2);
  });
}
