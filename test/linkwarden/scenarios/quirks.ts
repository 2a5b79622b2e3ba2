import { expect, test } from 'vitest';
import { idsOf } from '../app.js';

/** An id that no instance has reached. */
export const MISSING = 2_000_000_000;

/** What the tools guard against. Passing on both shows that the stand-in is no kinder than the app. */
export function quirkScenarios(): void {
  test('an edit empties the name and description that it leaves out', async ({ app }) => {
    const { id } = await app.addLink({ description: 'kept?' });
    await app.putLink(id, { name: undefined, description: undefined });
    expect(await app.link(id)).toMatchObject({ name: '', description: '' });
  });

  test('a collection given by name is created again', async ({ app }) => {
    await app.json('POST', '/links', { collection: { name: app.home.name } });
    expect(await app.collections()).toHaveLength(2);
  });

  test('missing records give a 401, null, an empty list or a success', async ({ app }) => {
    expect(await app.send('GET', `/links/${MISSING}`)).toMatchObject({ status: 401 });
    expect(await app.collection(MISSING)).toBeNull();
    expect(await app.json('GET', `/links/${MISSING}/highlights`)).toEqual([]);
    expect(await app.json('PUT', '/links', { links: [{ id: MISSING }], newData: {} })).toMatch(/success/);
  });

  test('a null parent changes nothing, and a cycle is accepted', async ({ app }) => {
    const child = await app.addCollection({ parentId: app.home.id });
    expect(await app.putCollection(child.id, { parentId: null })).toMatchObject({ parentId: app.home.id });
    expect(await app.putCollection(app.home.id, { parentId: child.id })).toMatchObject({
      parentId: child.id,
    });
    await app.putCollection(app.home.id, { parentId: 'root' });
  });

  test('a merge crashes on a name that is taken, and drops settings', async ({ app }) => {
    const [source, taken] = [await app.addTag({ archiveAsPDF: true }), await app.addTag()];
    const merge = (newTagName) => app.send('PUT', '/tags/merge', { newTagName, tagIds: [source.id] });
    expect(await merge(taken.name)).toMatchObject({ status: 500 });
    expect(await merge(source.name)).toMatchObject({ value: { archiveAsPDF: null } });
  });

  test('a tag and a pin widen each other', async ({ app }) => {
    const [tagged, pinned] = await app.addLinks(2, (index) => ({ tags: index ? [] : [app.word()] }));
    await app.pin(pinned.id);
    const query = `collectionId=${app.home.id}&tagId=${tagged.tags[0].id}&pinnedOnly=true`;
    expect(idsOf((await app.json('GET', `/search?${query}`)).links)).toEqual([pinned.id, tagged.id]);
  });

  test('the list ends early after a cursor whose link is gone', async ({ app }) => {
    const [, last] = await app.addLinks(2);
    await app.json('DELETE', `/links/${last.id}`);
    expect((await app.json('GET', `/search?collectionId=${app.home.id}&cursor=${last.id}`)).links).toEqual(
      [],
    );
  });

  test('a page that is no feed gives a 500 and stays subscribed', async ({ app, skip }) => {
    skip(app.isOld, 'needs 2.14');
    const feed = { name: app.word(), url: app.url(), collectionId: app.home.id };
    expect(await app.send('POST', '/rss', feed)).toMatchObject({ status: 500 });
    expect(await app.feeds()).toHaveLength(1);
  });
}
