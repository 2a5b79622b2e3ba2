// Chores in a Linkwarden of 1,500 links.
import type { JsonObject } from '../../templates/runtime/contract.js';
import type { Assistant, Chore, Library } from './assistant.js';

const SIZE = 1500;
const [UNTAGGED, SUFFIXED, PAIRS, TOPICS] = [300, 166, 30, 50];
const SUFFIX = ' | Blog';
const TRACKING = '?utm_source=feed';

interface Link {
  id: number;
  name: string;
  url: string;
  description: string;
  tags: { name: string }[];
}

interface State {
  addLink(fields: JsonObject): unknown;
  links: Map<number, Omit<Link, 'tags'> & { tagIds: Set<number> }>;
  tags: Map<number, { name: string }>;
}

/** Only loopback may be named, so a URL's first folder stands for its site. Nothing fetches them. */
const urlOf = (index: number): string => `http://127.0.0.1/site${Math.floor(Math.sqrt(index))}/page${index}`;
const topicOf = ({ id }: Pick<Link, 'id'>): string => `topic${id % TOPICS}`;

/** The classic way is given its best: the largest pages, and only the fields that it needs. */
async function everyLink(assistant: Assistant, args: JsonObject): Promise<Link[]> {
  const links: Link[] = [];
  let cursor: unknown;
  do {
    const page = await assistant.call<{ links: Link[]; next_cursor: unknown }>('search_links', {
      ...args,
      limit: 100,
      cursor,
    });
    links.push(...page.links);
    cursor = page.next_cursor ?? undefined;
  } while (cursor !== undefined);
  return links;
}

const tagging: Chore = {
  title: `Give ${UNTAGGED} bookmarks fitting tags`,
  async classic(assistant) {
    const links = await assistant.choosing(() =>
      everyLink(assistant, { query: 'tag:inbox', fields: 'id,name' }),
    );
    for (const topic of new Set(links.map(topicOf))) {
      const link_ids = links.filter((link) => topicOf(link) === topic).map(({ id }) => id);
      await assistant.call('bulk_update_links', { link_ids, tags: [topic], replace_tags: true });
    }
  },
  async composed(assistant) {
    const code = `return (await all.search_links({ query: 'tag:inbox' })).map(({ id, name }) => ({ id, name }));`;
    const links = await assistant.choosing(() => assistant.script<Link[]>('read', code));
    await assistant.batch(
      'update_link',
      links.map((link) => ({ link_id: link.id, tags: [topicOf(link)] })),
    );
  },
};

const titles: Chore = {
  title: `Fix ${SUFFIXED} titles`,
  async classic(assistant) {
    for (const { id, name } of await everyLink(assistant, { fields: 'id,name' }))
      if (name.endsWith(SUFFIX))
        await assistant.call('update_link', { link_id: id, name: name.slice(0, -SUFFIX.length) });
  },
  async composed(assistant) {
    await assistant.script(
      'write',
      `for (const { id, name } of await all.search_links({}))
        if (name.endsWith('${SUFFIX}')) await tools.update_link({ link_id: id, name: name.slice(0, -${SUFFIX.length}) });`,
    );
  },
};

const sites: Chore = {
  title: 'Which sites do I save most?',
  async classic(assistant) {
    const counts = new Map<string, number>();
    for (const { url } of await everyLink(assistant, { fields: 'url' })) {
      const site = url.split('/')[3] ?? '';
      counts.set(site, (counts.get(site) ?? 0) + 1);
    }
    return [...counts].sort((a, b) => b[1] - a[1]).slice(0, 10);
  },
  composed: (assistant) =>
    assistant.script(
      'read',
      `const counts = new Map();
      for (const { url } of await all.search_links({})) counts.set(url.split('/')[3], (counts.get(url.split('/')[3]) ?? 0) + 1);
      return [...counts].sort((a, b) => b[1] - a[1]).slice(0, 10);`,
    ),
};

const merging: Chore = {
  title: `Merge ${PAIRS} duplicate pairs`,
  async classic(assistant) {
    const links = await everyLink(assistant, { fields: 'id,url' });
    const whole = async (link_id: unknown): Promise<Link> =>
      (await assistant.call<{ link: Link }>('get_link', { link_id })).link;
    const copies = links.filter(({ url }) => url.endsWith(TRACKING));
    for (const { id, url } of copies) {
      const first = await whole(links.find((link) => link.url + TRACKING === url)?.id);
      const description = `${first.description}\n\n${(await whole(id)).description}`;
      await assistant.call('update_link', { link_id: first.id, description });
    }
    await assistant.call('bulk_delete_links', { link_ids: copies.map(({ id }) => id) });
  },
  async composed(assistant) {
    await assistant.script(
      'write',
      `const links = await all.search_links({});
      for (const copy of links.filter(({ url }) => url.endsWith('${TRACKING}'))) {
        const first = links.find(({ url }) => url + '${TRACKING}' === copy.url);
        await tools.update_link({ link_id: first.id, description: first.description + '\\n\\n' + copy.description });
        await tools.delete_link({ link_id: copy.id });
      }`,
    );
  },
};

export const bookmarks: Library<State> = {
  app: 'linkwarden',
  seed(state) {
    for (let index = 0; index < SIZE; index++) {
      const isCopy = index >= SIZE - PAIRS;
      state.addLink({
        url: isCopy ? urlOf((SIZE - index) * 7) + TRACKING : urlOf(index),
        name: `Page ${index}${index % 8 === 0 && index < SUFFIXED * 8 ? SUFFIX : ''}`,
        description: `Why page ${index} was worth saving.`,
        tags: [index < UNTAGGED ? 'inbox' : 'read'],
      });
    }
  },
  contents: ({ links, tags }) =>
    [...links.values()].map(({ url, name, description, tagIds }) => [
      url,
      name,
      description,
      [...tagIds].map((id) => tags.get(id)?.name),
    ]),
  chores: [tagging, titles, sites, merging],
};
