import { expect, test } from 'vitest';
import { bytesIn, fileResult, fileScenarios } from '../../support/file-scenarios.js';
import { FACT, pdfOf } from '../../support/sample-files.js';

async function store({ app, server }, name: string, type: string, bytes: Buffer) {
  const { id, bookmark } = await app.upload((await app.save()).id, name, type, bytes);
  return (args) => server.call('linkding_download_asset', { bookmark_id: bookmark, asset_id: id, ...args });
}

export function documentScenarios(): void {
  fileScenarios(store);

  test("a PDF's text is in the structured result, even if it is stored with no type", async (context) => {
    const call = await store(context, 'a', 'application/octet-stream', pdfOf([[FACT]]));
    expect((await call({})).structuredContent).toMatchObject({
      included_text: `[Page 1]\n${FACT}`,
      omitted_reason: null,
      converted_from: 'pdf',
    });
  });

  test('the bytes of any other file come only when they are asked for', async (context) => {
    const bytes = Buffer.from([1, 0, 255]);
    const call = await store(context, 'a.mp3', 'audio/mpeg', bytes);
    expect((await call({})).structuredContent).toMatchObject({ omitted_reason: 'binary', content_length: 3 });
    expect(bytesIn(fileResult(await call({ original: true })).block)).toEqual(bytes);
  });
}
