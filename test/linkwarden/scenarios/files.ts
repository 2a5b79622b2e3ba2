import { expect, test } from 'vitest';
import { fileResult, fileScenarios } from '../../support/file-scenarios.js';
import { FACT, PDF, pdfOf, pngOf, quarters } from '../../support/sample-files.js';

export function documentScenarios(): void {
  fileScenarios(
    async ({ app, server }, _name, type, bytes) => {
      const { id } = await app.addLink({ type: type === PDF ? 'pdf' : 'image' });
      await app.upload(id, type, bytes);
      return (args) => server.call('get_link_content', { link_id: id, ...args });
    },
    { takesDocx: false },
  );

  test('a link whose URL is a PDF is read as text', async ({ app, server }) => {
    const { id } = await app.addLink({ url: app.url('lease.pdf') });
    await app.preserved(id);
    expect(await server.ok('get_link_content', { link_id: id, find: 'deposit' })).toMatchObject({
      copy: 'pdf',
      passages: [{ page: 23, text: expect.stringContaining(FACT) }],
    });
    expect(await server.fails('get_link_content', { link_id: id, copy: 'article' })).toMatch(
      /that it has: pdf/,
    );
  });

  test("a page's PDF and screenshot come when they are asked for, and its article otherwise", async ({
    app,
    server,
  }) => {
    const { id: link_id } = await app.addLink({ url: app.url('article') });
    await app.preserved(link_id);
    // An account may have these formats off, and the stand-in has no browser to make them.
    const { pdf, image } = await app.link(link_id);
    if (pdf === 'unavailable') await app.upload(link_id, PDF, pdfOf([['The keeper of the north light']]));
    if (image === 'unavailable') await app.upload(link_id, 'image/png', pngOf(quarters(8, 8)));
    const read = async (args) => fileResult(await server.call('get_link_content', { link_id, ...args }));
    expect((await read({})).converted_from).toBe('html');
    expect(await read({ copy: 'pdf', find: 'north light' })).toMatchObject({ passages: [{ page: 1 }] });
    expect((await read({ copy: 'picture' })).block.type).toBe('image');
    expect((await read({ original: true })).block.resource.mimeType).toBe(PDF);
  });
}
