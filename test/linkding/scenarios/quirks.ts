import { expect, test } from 'vitest';

const count = async (app, query) =>
  (await app.json('GET', `/bookmarks/?${new URLSearchParams(query)}`)).count;

/** The traps that the server guards against, met without it: this keeps the stand-in as harsh as Linkding. */
export function quirkScenarios(): void {
  test('wipes a bookmark whose URL is saved again in another spelling', async ({ app }) => {
    const url = app.url();
    const first = await app.save({
      url: `${url}?a=1&b=2`,
      notes: 'n',
      tag_names: [app.word()],
      is_archived: true,
    });
    const second = await app.save({ url: `${url}/?b=2&a=1`.replace('http', 'HTTP') });
    expect(second).toMatchObject({
      id: first.id,
      url: first.url,
      notes: '',
      tag_names: [],
      is_archived: true,
    });
  });

  test('lets an update make a duplicate by another spelling, but not by the same one', async ({ app }) => {
    const [first, second] = [await app.save(), await app.save()];
    const patch = async (url) => (await app.send('PATCH', `/bookmarks/${second.id}/`, { url })).status;
    expect([await patch(first.url), await patch(`${first.url}/`)]).toEqual([400, 200]);
  });

  test('takes disable_scraping=false as true', async ({ app }) => {
    const saved = await app.json('POST', '/bookmarks/?disable_scraping=false', { url: app.url('page') });
    expect(saved.title).toBe('');
  });

  test('respells tag names and trims text', async ({ app }) => {
    const name = app.word('Tag');
    await app.json('POST', '/tags/', { name });
    const saved = await app.save({ notes: '  n\n', tag_names: [`${name.toLowerCase()},a ${name}`] });
    expect(saved).toMatchObject({ notes: 'n', tag_names: [name, `a-${name}`] });
  });

  test('drops a filter that it cannot read, and finds nothing for a broken query', async ({ app }) => {
    const q = (await app.save({ title: app.word() })).title;
    expect(await count(app, { q, modified_since: '2999-01-01T00:00:00Z' })).toBe(0);
    expect(await count(app, { q, modified_since: 'tomorrow' })).toBe(1);
    expect(await count(app, { q, modified_since: '2999-01-01T23:59:60Z' })).toBe(1);
    expect(await count(app, { q, modified_since: '2999-01-01T00:00:00z' })).toBe(1);
    expect(await count(app, { q, bundle: '99999999' })).toBe(1);
    expect(await count(app, { q, unread: 'true' })).toBe(1);
    expect(await count(app, { q: `${q} !starred` })).toBe(1);
    expect(await count(app, { q: `(${q}` })).toBe(0);
  });

  test("ignores a #tag in a bundle's search", async ({ app }) => {
    const q = (await app.save({ title: app.word() })).title;
    const bundle = await app.json('POST', '/bundles/', { name: app.word(), search: '#absent' });
    expect(await count(app, { q, bundle: bundle.id })).toBe(1);
  });

  test('reports the compressed size of a file, and sends no length with it', async ({ app }) => {
    const { id } = await app.save();
    const asset = await app.upload(id, 'soup.txt', 'text/plain', 'leek soup\n'.repeat(60));
    const download = await app.send('GET', `/bookmarks/${id}/assets/${asset.id}/download/`);
    expect(asset.file_size).toBeLessThan(200);
    expect(download.headers.get('content-length')).toBeNull();
    expect(await download.text()).toHaveLength(600);
  });
}
