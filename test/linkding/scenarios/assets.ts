import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const SOUP = fileURLToPath(new URL('../fixtures/uploads/soup.txt', import.meta.url));

async function attach(app, name: string, type: string, content: string | Uint8Array) {
  const { id, bookmark } = await app.upload((await app.save()).id, name, type, content);
  return { bookmark_id: bookmark, asset_id: id };
}

export function assetScenarios(): void {
  test('an uploaded file is stored with its type, listed and read back', async ({ app, server }) => {
    const bookmark_id = (await app.save()).id;
    const { asset } = (await server.write('upload_asset', { bookmark_id, file_path: SOUP })).result;
    const ids = { bookmark_id, asset_id: asset.id };
    const stored = await app.send('GET', `/bookmarks/${bookmark_id}/assets/${asset.id}/download/`);

    expect(asset).toMatchObject({ display_name: 'soup.txt', content_type: 'text/plain' });
    expect(await stored.text()).toBe(readFileSync(SOUP, 'utf8'));
    expect((await server.ok('list_assets', { bookmark_id })).results).toEqual([asset]);
    expect((await server.ok('get_asset', ids)).asset).toEqual(asset);
    expect(await server.ok('download_asset', ids)).toMatchObject({
      included_text: readFileSync(SOUP, 'utf8'),
      omitted_reason: null,
      partial: false,
    });
  });

  test('a file outside the upload folder is refused', async ({ app, server }) => {
    const bookmark_id = (await app.save()).id;
    for (const file_path of ['../exchanges.jsonl', fileURLToPath(import.meta.url)]) {
      expect(await server.refuses('upload_asset', { bookmark_id, file_path })).toContain(
        'LINKDING_UPLOAD_DIR',
      );
    }
    expect((await app.json('GET', `/bookmarks/${bookmark_id}/assets/`)).count).toBe(0);
  });

  test('a download gives the true size and name', async ({ app, server }) => {
    const ids = await attach(app, 'crème 日本.txt', 'text/plain', 'leek soup\n'.repeat(60));
    expect(await server.ok('download_asset', ids)).toMatchObject({
      ...ids,
      filename: 'crème 日本.txt',
      content_length: 600,
    });
  });

  test('a broken picture gives only its type and size, while untyped text is read', async ({
    app,
    server,
  }) => {
    const bytes = Uint8Array.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]);
    for (const content_type of ['image/png', 'application/octet-stream']) {
      expect(
        await server.ok('download_asset', await attach(app, 'a.png', content_type, bytes)),
      ).toMatchObject({
        content_type,
        content_length: 6,
        included_text: null,
        omitted_reason: 'binary',
      });
    }
    const markdown = await attach(app, 'a.md', 'application/octet-stream', '\ufeff# Soup');
    expect((await server.ok('download_asset', markdown)).included_text).toBe('# Soup');
  });

  test('HTML comes as text', async ({ app, server }) => {
    const ids = await attach(
      app,
      'a.html',
      'text/html',
      '<style>p{}</style><p>Leek &amp; <b>potato</b><script>x()</script>',
    );
    expect((await server.ok('download_asset', ids)).included_text).toBe('Leek & potato');
  });

  test('a long text is read whole in marked slices, however much JSON escapes it', async ({
    app,
    server,
  }) => {
    const text = '"日本語"\t"é🍲"\n'.repeat(10_000);
    const ids = await attach(app, 'long.txt', 'text/plain', text);
    let read = '';
    for (let offset = 0; offset !== null; ) {
      const slice = await server.ok('download_asset', { ...ids, offset });
      expect(slice).toMatchObject({
        partial: true,
        total_chars: text.length,
        included_text: expect.any(String),
      });
      read += slice.included_text;
      offset = slice.next_offset;
    }
    expect(read).toBe(text);
  });

  test('a deleted upload comes back with its name, its type and its bytes, under a new id', async ({
    app,
    server,
  }) => {
    const bytes = Uint8Array.from({ length: 512 }, (_, index) => index);
    const ids = await attach(app, 'Résumé 語.bin', 'application/x-sample', bytes);
    const assets = `/bookmarks/${ids.bookmark_id}/assets/`;
    const { change_id, result } = await server.write('delete_asset', ids);
    expect(server.questions).toEqual([expect.stringMatching(/can be undone.*another id and date/)]);
    expect(result).toMatchObject({ ...ids, deleted: true });
    expect(await app.exists(`${assets}${ids.asset_id}/`)).toBe(false);

    expect((await server.write('undo', { change_id })).result).toMatchObject({ complete: true, reverted: 1 });
    const { results } = await (await app.send('GET', assets)).json();
    expect(results).toMatchObject([{ display_name: 'Résumé 語.bin', content_type: 'application/x-sample' }]);
    const stored = await app.send('GET', `${assets}${results[0].id}/download/`);
    expect(new Uint8Array(await stored.arrayBuffer())).toEqual(bytes);
  });

  test('deleting a snapshot says, before and after, that it cannot be undone', async ({ app, server }) => {
    const [{ id: bookmark_id, url }, form] = [await app.save(), new FormData()];
    form.set('url', url);
    form.set('file', new Blob(['<p>Soup</p>'], { type: 'text/html' }), 'page.html');
    await app.json('POST', '/bookmarks/singlefile/', form);
    const [{ id: asset_id }] = (await app.json('GET', `/bookmarks/${bookmark_id}/assets/`)).results;
    const deleted = await server.write('delete_asset', { bookmark_id, asset_id });
    expect(server.questions).toEqual([expect.stringContaining('cannot be undone')]);
    expect(deleted.cannot_undo).toContain('erases a snapshot');
    expect(await app.exists(`/bookmarks/${bookmark_id}/assets/${asset_id}/`)).toBe(false);
  });

  test('undo follows a file and its bookmark to their new ids', async ({ app, server }) => {
    const { id: bookmark_id, url } = await app.save();
    const upload = await server.write('upload_asset', { bookmark_id, file_path: SOUP });
    const calls = [
      { tool: 'linkding_delete_asset', arguments: { bookmark_id, asset_id: upload.result.asset.id } },
      { tool: 'linkding_delete_bookmark', arguments: { id: bookmark_id } },
    ];
    await server.write('undo', { change_id: (await server.write('batch', { calls })).change_id });
    const [{ id }] = await app.find(url);
    const assets = async () => (await app.json('GET', `/bookmarks/${id}/assets/`)).results;
    expect(await assets()).toMatchObject([{ display_name: 'soup.txt' }]);
    await server.write('undo', { change_id: upload.change_id });
    expect(await assets()).toEqual([]);
  });

  test('find says so when nothing matches', async ({ app, server }) => {
    const ids = await attach(app, 'a.txt', 'text/plain', 'leek soup');
    expect(await server.ok('download_asset', { ...ids, find: 'potato' })).toMatchObject({
      match_count: 0,
      note: expect.stringMatching(/No match.*one distinctive word/),
    });
    expect(await server.ok('download_asset', { ...ids, find: 'leek' })).not.toHaveProperty('note');
  });
}
