// What a change asks of the app. That must grow with the change, not with the library.
import type { JsonObject } from '../templates/runtime/contract.js';
import { amount, type Figure } from './figures.js';
import type { Seedable } from './jobs.js';
import { metered } from './meter.js';
import { perform, withApp } from './stand-ins.js';
import { StdioServer } from './stdio-server.js';

const LARGE = 25_000;
const SMALL = 2_500;
const TAGGED = 10_000;

interface Change {
  app: string;
  tool: string;
  /** How many records it changes. */
  size: number;
  seed(state: Seedable, library: number, size: number): JsonObject;
  changed(result: JsonObject): unknown;
}

interface Counts {
  requests: number;
  replyBytes: number;
  /** Absent if no progress came. */
  beforeProgress: number | undefined;
}

const pages = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => `http://127.0.0.1/pages/${index}`);

const saveLink: Change = {
  app: 'linkwarden',
  tool: 'save_links',
  size: 1,
  seed(state, library) {
    for (const url of pages(library)) state.addLink({ url, name: 'A page' });
    return { links: [{ url: 'http://127.0.0.1/pages/new', name: 'New' }] };
  },
  changed: (result) => result.saved_count,
};

const editBookmarks: Change = {
  app: 'linkding',
  tool: 'linkding_bulk_update',
  size: 51,
  seed(state, library, size) {
    const ids = pages(library).map((url) => state.addBookmark({ url, title: 'A page' }).id);
    const spread = ids.filter((_, index) => index % Math.floor(library / size) === 0);
    return { ids: spread.slice(0, size), add_tags: ['read'], confirm: true };
  },
  changed: (result) => (result.result as JsonObject).updated_count,
};

const tagNotes = (size: number): Change => ({
  app: 'joplin',
  tool: 'notes_bulk_update',
  size,
  seed(state, library) {
    const [chosen, others] = ['Chosen', 'Others'].map((title) => state.insert('folder', { title }).id);
    for (let index = 0; index < library; index++)
      state.insert('note', { title: `Note ${index}`, parent_id: index < size ? chosen : others });
    return { parent_id: chosen, add_tags: ['read'] };
  },
  changed: (result) => result.updated,
});

function trafficOf(change: Change, library: number): Promise<Counts> {
  return withApp(change.app, (launch, state: Seedable) =>
    metered(launch, `${change.app.toUpperCase()}_URL`, async (through, traffic) => {
      let beforeProgress: number | undefined;
      const args = change.seed(state, library, change.size);
      const result = await StdioServer.use(through, (server) => {
        server.onProgress = (): void => {
          beforeProgress ??= traffic.requests.length;
        };
        return perform(server, change.tool, args);
      });
      if (change.changed(result) === change.size)
        return { requests: traffic.requests.length, replyBytes: traffic.replyBytes, beforeProgress };
      throw new Error(
        `${change.tool} did not change ${change.size}: ${JSON.stringify(result).slice(0, 300)}`,
      );
    }),
  );
}

export async function* requests(): AsyncGenerator<Figure> {
  for (const change of [saveLink, editBookmarks, tagNotes(100)]) {
    const [large, small] = [await trafficOf(change, LARGE), await trafficOf(change, SMALL)];
    const what = `\`${change.tool}\`, ${change.size} of ${amount(LARGE)} records`;
    const against = { baselineName: `of ${amount(SMALL)}`, limit: 1.1 };
    const [ours, baseline] = [[large.requests], [small.requests]];
    yield { measure: `Requests of ${what}`, unit: 'requests', ours, baseline, ...against };
    yield {
      measure: `Bytes read by ${what}`,
      unit: 'bytes',
      ours: [large.replyBytes],
      baseline: [small.replyBytes],
      ...against,
    };
  }
  const [many, few] = [
    await trafficOf(tagNotes(TAGGED), LARGE),
    await trafficOf(tagNotes(TAGGED / 10), LARGE),
  ];
  yield {
    measure: `Requests of \`notes_bulk_update\`, ${amount(TAGGED)} of ${amount(LARGE)} records`,
    unit: 'requests',
    ours: [many.requests],
    baseline: [few.requests],
    baselineName: `${amount(TAGGED / 10)} of them`,
    limit: 10.5,
  };
  yield {
    measure: 'Of those, sent before the first progress',
    unit: 'requests',
    ours: [many.beforeProgress ?? many.requests],
    baseline: [many.requests],
    baselineName: 'all',
    limit: 0.05,
  };
}
