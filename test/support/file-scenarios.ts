import { expect, test } from 'vitest';
import { textOf } from './client.js';
import {
  DOCX,
  docxOf,
  FACT,
  jpegOf,
  LOCK,
  lease,
  PDF,
  paragraph,
  pdfOf,
  pngOf,
  quarters,
  seenIn,
  UPRIGHT,
} from './sample-files.js';

/** A result of any of the file tools, under one set of names. */
export function fileResult(result) {
  expect(result.isError, textOf(result)).toBeFalsy();
  const [head, body] = result.content;
  const fields = JSON.parse(head.text);
  return {
    ...fields,
    text: fields.text ?? fields.included_text ?? body?.text,
    hint: fields.hint ?? fields.note ?? fields.notes?.[0],
    block: body?.type === 'text' ? undefined : body,
    result,
  };
}

export const bytesIn = (block) => Buffer.from(block.data ?? block.resource.blob, 'base64');

/** `store` puts a file into the app, and gives a function that calls the tool on it. */
export function fileScenarios(store, { takesDocx = true } = {}): void {
  async function stored(context, name: string, type: string, bytes: Buffer) {
    const call = await store(context, name, type, bytes);
    return async (args = {}) => fileResult(await call(args));
  }

  test('one fact from a 30-page PDF costs one call and 1 kB, and names its page', async (context) => {
    const read = await stored(context, 'lease.pdf', PDF, lease());
    const { passages, page_count, result } = await read({ find: 'DEPOSIT is' });
    const bytes = Buffer.byteLength(textOf(result));
    await context.annotate(`${bytes} bytes`);
    expect({ passages, page_count }).toMatchObject({
      passages: [{ page: 23, text: expect.stringContaining(FACT) }],
      page_count: 30,
    });
    expect(bytes).toBeLessThanOrEqual(1000);
  });

  test('the slices of a PDF join up to all its pages, and its original can be had', async (context) => {
    const read = await stored(context, 'lease.pdf', PDF, lease());
    let text = '';
    for (let offset = 0; offset !== null; ) {
      const slice = await read({ offset, max_chars: 100_000 });
      text += slice.text;
      expect(slice.page).toBe(text.slice(0, offset + 6).split('[Page ').length - 1);
      offset = slice.next_offset;
    }
    expect(text.match(/^Clause \d+\.\d+:/gm)).toHaveLength(30 * 45);
    expect(text).toContain(`[Page 23]\n${FACT}`);
    expect(bytesIn((await read({ original: true })).block).equals(lease())).toBe(true);
  });

  test('a scanned PDF, a locked one and a damaged one each say so', async (context) => {
    const files = [
      [pdfOf([[], []]), 'no_text', /scan.*OCR/],
      [pdfOf([[FACT]], { trailer: LOCK }), 'locked', /password.*Ask the user/],
      [lease().subarray(0, 300), 'damaged', /damaged.*check that it opens/],
    ];
    for (const [bytes, unreadable, hint] of files) {
      const found = await (await stored(context, 'a.pdf', PDF, bytes))({ find: 'deposit' });
      expect(found).toMatchObject({ unreadable, hint: expect.stringMatching(hint) });
      expect(found).not.toHaveProperty('match_count');
    }
  });

  test('the scanned pages of a mixed PDF are named', async (context) => {
    const read = await stored(context, 'a.pdf', PDF, pdfOf([['Cover'], [], [], ['End'], []]));
    expect((await read()).text).toContain('Cover\n\n[Page 2: no text]');
    expect((await read({ find: 'deposit' })).hint).toMatch(/No match.*No text on pages 2-3, 5/);
  });

  test.runIf(takesDocx)(
    'a docx is read and searched, also when it is stored with no type',
    async (context) => {
      const bytes = docxOf(paragraph('Crème &amp; 日本語') + paragraph(FACT));
      const typed = await stored(context, 'a.docx', DOCX, bytes);
      expect(await typed()).toMatchObject({ text: `Crème & 日本語\n${FACT}`, converted_from: 'docx' });
      const untyped = await stored(context, 'a.bin', 'application/octet-stream', bytes);
      expect((await untyped({ find: '1,450' })).match_count).toBe(1);
    },
  );

  test('a large photo comes upright in under 1 MB, says so, and its original can be had', async (context) => {
    const photo = jpegOf(quarters(1600, 1200, ['green', 'white', 'red', 'blue'], 90), 6);
    expect(photo.length).toBeGreaterThan(2_000_000);
    const read = await stored(context, 'photo.jpg', 'image/jpeg', photo);
    const { block, scaled, hint, result } = await read();
    expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(1_000_000);
    expect(result).not.toHaveProperty('structuredContent');
    expect(seenIn(block)).toEqual({ size: scaled.to, colours: UPRIGHT });
    expect(hint).toMatch(/Scaled from 1200x1600.*upright.*original/);
    expect(bytesIn((await read({ original: true })).block).equals(photo)).toBe(true);
  });

  test('a large PNG is made to fit, and a small one comes as it is', async (context) => {
    const large = await (
      await stored(context, 'a.png', 'image/png', pngOf(quarters(800, 600, UPRIGHT, 60)))
    )();
    expect(large.block.data.length).toBeLessThan(950_000);
    expect(seenIn(large.block)).toEqual({ size: large.scaled.to, colours: UPRIGHT });
    const small = pngOf(quarters(8, 8));
    const { block, scaled } = await (await stored(context, 'b.png', 'image/png', small))();
    expect({ block, scaled }).toEqual({
      block: { type: 'image', mimeType: 'image/png', data: small.toString('base64') },
    });
  });
}
