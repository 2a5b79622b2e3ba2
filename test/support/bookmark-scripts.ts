// Jobs on a library of 1,500 bookmarks, as scripts, for both apps that keep bookmarks.
import { expect } from 'vitest';
import { oneCall, oneRead } from './jobs.js';

const SIZE = 1500;
const PAIRS = 30;
const SUFFIX = ' | Blog';

export interface Bookmark {
  url: string;
  title: string;
  notes: string;
  tags: string[];
}

interface Library {
  prefix: string;
  consent: object;
  /** A script's expression for every record of the library, each as a Bookmark with `id` and `added`. */
  everyRecord: string;
  /** A script's function that sets the given fields of a record, and one that deletes it. */
  update: string;
  remove: string;
  tags: string[];
  /** Only loopback may be fetched, so the folder in a URL stands for its site. */
  urlOf(site: number, name: string): string;
  save(bookmarks: Bookmark[]): Promise<unknown>;
  stored(): Promise<(Bookmark & { added: string })[]>;
}

function countsOf(keys: string[]) {
  const counts = {};
  for (const key of keys) counts[key] = (counts[key] ?? 0) + 1;
  return counts;
}

export async function bookmarkJobs(library: Library, server, annotate) {
  const { prefix, consent, everyRecord, update, remove, tags, urlOf } = library;
  const originals = Array.from({ length: SIZE - PAIRS }, (_, index) => ({
    url: urlOf(Math.floor(Math.sqrt(index)), `page${index}`),
    title: `Page ${index}${index % 8 === 0 && index < 166 * 8 ? SUFFIX : ''}`,
    notes: index === 7 ? `${'A long note. '.repeat(100)}The end.` : `Note ${index}`,
    tags: [tags[0]],
  }));
  const copies = Array.from({ length: PAIRS }, (_, index) => ({
    url: `${originals[index * 7].url}&utm_source=feed`,
    title: `Copy ${index}`,
    notes: `Second note ${index}`,
    tags: [tags[1]],
  }));
  await library.save([...originals, ...copies]);
  const contents = async () =>
    (await library.stored())
      .map(({ url, title, notes, tags }) => ({ url, title, notes, tags: tags.toSorted() }))
      .sort((a, b) => a.url.localeCompare(b.url));
  const start = await contents();

  const [sites, months] = await oneRead(
    server,
    annotate,
    `${prefix}run_read_script`,
    `const records = ${everyRecord}, sites = {}, months = {};
    for (const { url, added } of records) {
      const site = new URL(url).pathname.split('/').at(-2), month = added.slice(0, 7);
      sites[site] = (sites[site] ?? 0) + 1;
      months[month] = (months[month] ?? 0) + 1;
    }
    return [Object.entries(sites).sort((a, b) => b[1] - a[1]).slice(0, 10), months];`,
    1000,
  );
  const bySite = countsOf(start.map(({ url }) => new URL(url).pathname.split('/').at(-2)));
  expect(sites).toEqual(
    Object.entries(bySite)
      .sort((a, b) => b[1] - a[1])
      .slice(0, 10),
  );
  expect(months).toEqual(countsOf((await library.stored()).map(({ added }) => added.slice(0, 7))));

  const job = async (code: string, expected: Bookmark[]) => {
    const { change_id } = await oneCall(server, annotate, `${prefix}run_write_script`, { code, ...consent });
    expect(await contents()).toEqual(expected);
    expect(await oneCall(server, annotate, `${prefix}undo`, { change_id, ...consent })).toMatchObject({
      complete: true,
    });
    expect(await contents()).toEqual(start);
  };
  expect(start.filter(({ title }) => title.endsWith(SUFFIX))).toHaveLength(166);
  await job(
    `for (const { id, title } of ${everyRecord})
      if (title.endsWith('${SUFFIX}')) await (${update})(id, { title: title.slice(0, -${SUFFIX.length}) });`,
    start.map((record) => ({ ...record, title: record.title.replace(SUFFIX, '') })),
  );
  await job(
    `const seen = new Map();
    for (const record of ${everyRecord}.sort((a, b) => a.id - b.id)) {
      const url = new URL(record.url);
      url.searchParams.delete('utm_source');
      const first = seen.get(url.href);
      if (!first) { seen.set(url.href, record); continue; }
      await (${update})(first.id, { notes: first.notes + '\\n\\n' + record.notes, tags: [...new Set([...first.tags, ...record.tags])] });
      await (${remove})(record.id);
    }`,
    start
      .filter(({ title }) => !title.startsWith('Copy'))
      .map((record) => {
        const copy = copies.find(({ url }) => url.startsWith(`${record.url}&`));
        return copy
          ? { ...record, notes: `${record.notes}\n\n${copy.notes}`, tags: tags.toSorted() }
          : record;
      }),
  );
}
