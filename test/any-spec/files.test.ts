import { deflateSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { formatDiagnostics } from '../../generator/diagnostics.js';
import { bytesIn, fileResult } from '../support/file-scenarios.js';
import { describeSpec } from '../support/generated.js';
import {
  DOCX,
  docxOf,
  FACT,
  jpegOf,
  noise,
  PDF,
  paragraph,
  pdfOf,
  pngOf,
  quarters,
  run,
  seenIn,
  UPRIGHT,
} from '../support/sample-files.js';
import { BINARY, object, replies, served, specOf, TOKEN } from './support.js';

const overrides = { 'download.yaml': { tools: { download: { text: { format: 'file' } } } } };
const world = served(
  specOf({ 'GET /file download': replies(BINARY, 'application/octet-stream'), 'GET /ping ping': {} }),
  { overrides },
);

async function read(type: string, body: Buffer, args = {}, session = world.session) {
  world.app.reply = { type, body };
  return fileResult(await session.call('download', args));
}

async function withSettings(env) {
  const session = await world.open(env);
  onTestFinished(session.close);
  return session;
}

describe('a tool that declares a file, and has no handler', () => {
  it.each([PDF, 'Application/PDF; name=a', 'application/octet-stream', 'binary/octet-stream', 'image/jpeg'])(
    'reads a PDF that is labelled %s',
    async (type) => {
      const { result } = await read(type, pdfOf([[FACT]]));
      expect(result.structuredContent).toMatchObject({
        text: `[Page 1]\n${FACT}`,
        page_count: 1,
        partial: false,
      });
    },
  );

  it('keeps a slice within the budget', async () => {
    const pages = [...Array(20).fill(Array(50).fill('"Quoted" words '.repeat(6))), []];
    const { result, next_offset } = await read(PDF, pdfOf(pages));
    expect(result.structuredContent).not.toHaveProperty('truncated');
    expect(next_offset).toBeGreaterThan(30_000);
  });

  it('says when text is not in its charset, and gives its bytes as the original', async () => {
    const bytes = Buffer.from('café', 'latin1');
    expect(await read('text/plain', bytes)).toMatchObject({
      text: 'caf\ufffd',
      hint: expect.stringContaining('charset'),
    });
    expect((await read('text/plain; charset=latin1', bytes)).text).toBe('café');
    expect(bytesIn((await read('text/plain', bytes, { original: true })).block)).toEqual(bytes);
  });

  it('refuses to search an original, and says that a picture cannot be searched', async () => {
    expect(await world.refused('download', { original: true, find: 'a' })).toContain('Leave original out');
    expect(await read('image/png', pngOf(quarters(2, 2)), { find: 'a' })).toMatchObject({
      unreadable: 'no_text',
      block: undefined,
    });
  });

  it('is a mistake where the spec declares no file', async () => {
    const { diagnostics, remove } = await describeSpec(
      specOf({ 'GET /file download': replies(object({})) }),
      overrides,
    );
    onTestFinished(remove);
    expect(formatDiagnostics(diagnostics.all)).toContain('declares no file');
  });
});

describe('a PDF', () => {
  it('is searched across the words that its lines break', async () => {
    const bytes = pdfOf([['a well-', 'known apart-', 'ment for the', 'rapid']]);
    const count = async (find) => (await read(PDF, bytes, { find })).match_count;
    expect([await count('well-known apartment'), await count('therapid')]).toEqual([1, 0]);
  });

  it('shows what was typed into its form, and its comments', async () => {
    const onPage =
      '/Annots[<</Subtype/Widget/FT/Tx/T(Name)/V(Ann)/Rect[0 0 9 9]>><</Subtype/Text/Contents(Too high)/Rect[0 0 9 9]>>]';
    expect((await read(PDF, pdfOf([[FACT]], { onPage }))).text).toContain(
      '[Comment: Too high]\n[Field Name: Ann]',
    );
  });

  it('names a page that is damaged', async () => {
    const { text, hint } = await read(PDF, pdfOf([[FACT], Buffer.from('not deflated')]));
    expect(text).toContain(FACT);
    expect(hint).toContain('missing on page 2');
  });

  it('says when its Japanese font needs a character map that is not bundled', async () => {
    const system =
      '/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>/FontDescriptor<</FontName/Mincho/Flags 4>>';
    const font = `<</Type/Font/Subtype/Type0/BaseFont/Mincho/Encoding/90ms-RKSJ-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Mincho${system}>>]>>`;
    expect(await read(PDF, pdfOf([['<93fa967b>']], { font }))).toMatchObject({
      unreadable: 'unsupported',
      hint: expect.stringContaining('Japanese'),
    });
  });

  it('never gives the token, not even in slices', async () => {
    expect((await read(PDF, pdfOf([[TOKEN]]), { offset: 9, max_chars: 10 })).text).toBe('[redacted]');
  });
});

describe('a docx', () => {
  it('reads with its changes accepted, and with its tables, notes and headers', async () => {
    const cell = (text) => `<w:tc>${paragraph(text)}</w:tc>`;
    const changed = `<w:del>${run('ten')}</w:del><w:moveFrom>${run('six')}</w:moveFrom><w:ins>${run('two')}</w:ins>`;
    const struck = run('fish', '<w:strike/>') + run(' soup', '<w:strike w:val="0"/>');
    const body = `<w:p>${run('Pay ')}${changed}<w:r><w:footnoteReference w:id="2"/></w:r></w:p><w:p>${struck}</w:p><w:tbl><w:tr>${cell('a')}${cell('b')}</w:tr></w:tbl>`;
    const others = {
      footnotes: `<w:footnote w:id="2">${paragraph('Monthly')}</w:footnote>`,
      header1: paragraph('Draft'),
      header2: paragraph('Draft'),
    };
    expect((await read(DOCX, docxOf(body, others))).text).toBe(
      'Pay two[footnote 2]\n~~fish~~ soup\na | b |\n\n[Footnotes]\n[footnote 2] Monthly\n\n[Headers]\nDraft',
    );
  });

  it.each([
    ['no_text', docxOf('<w:p/>')],
    ['damaged', docxOf(paragraph(FACT)).subarray(0, 100)],
    [
      'locked',
      Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from('EncryptedPackage', 'utf16le')]),
    ],
  ])('says when it is %s', async (unreadable, bytes) => {
    expect((await read(DOCX, bytes)).unreadable).toBe(unreadable);
  });
});

describe('a picture', () => {
  // As stored, for each of EXIF's orientations.
  it.each([
    [2, 'green red white blue'],
    [3, 'white blue green red'],
    [4, 'blue white red green'],
    [5, 'red blue green white'],
    [6, 'green white red blue'],
    [7, 'white green blue red'],
    [8, 'blue red white green'],
  ])('with orientation %i is turned upright', async (orientation, stored) => {
    const { block } = await read('image/jpeg', jpegOf(quarters(64, 32, stored.split(' ')), orientation));
    expect(seenIn(block)).toEqual({ size: orientation > 4 ? '32x64' : '64x32', colours: UPRIGHT });
  });

  const PLTE = [255, 0, 0, 0, 0, 255];
  const sixteenRows = (top: string, bottom: string) => ({
    width: 16,
    height: 16,
    data: Buffer.from(top.repeat(8) + bottom.repeat(8), 'hex'),
  });
  it.each([
    ['one bit of grey', sixteenRows('ffff', '0000'), { depth: 1, colourType: 0 }, 'black', 'white'],
    [
      '16 bits',
      sixteenRows('ff0000ff00ff'.repeat(16), '00ff00ffff00'.repeat(16)),
      { depth: 16, colourType: 2 },
      'blue',
      'red',
    ],
    [
      'a transparent palette entry',
      sixteenRows('0000', 'ffff'),
      { depth: 1, colourType: 3, chunks: { PLTE, tRNS: [0] } },
      'blue',
      'white',
    ],
    ['black on nothing', quarters(16, 16, ['black', 'black', 'none', 'none']), {}, 'white', 'black'],
    ['white on nothing', quarters(16, 16, ['white', 'white', 'none', 'none']), {}, 'black', 'white'],
  ])('in PNG with %s keeps its looks', async (_, pixels, options, top, bottom) => {
    const { block } = await read('image/png', pngOf(pixels, { ...options, orientation: 3 }));
    expect(seenIn(block).colours).toEqual([top, top, bottom, bottom]);
  });

  it('that is very long is scaled, though it has few bytes', async () => {
    expect((await read('IMAGE/PNG', pngOf(quarters(40, 16_000)))).scaled).toEqual({
      from: '40x16000',
      to: '20x8000',
    });
  });

  it('in CMYK is not scaled, and says so', async () => {
    const bytes = jpegOf(quarters(16, 16), 3);
    // The number of colour components.
    bytes[bytes.indexOf('ffc00011', 'hex') + 9] = 4;
    expect(await read('image/jpeg', bytes)).toMatchObject({
      hint: expect.stringContaining('CMYK'),
      block: undefined,
    });
  });

  it('that is cut off, or is none, is not shown', async () => {
    const pixels = quarters(200, 200, UPRIGHT, 60);
    for (const bytes of [
      jpegOf(pixels, 3).subarray(0, 20_000),
      pngOf(pixels, { orientation: 3 }).subarray(0, 20_000),
      noise(50),
    ])
      expect(await read('image/jpeg', bytes)).toMatchObject({ unreadable: 'damaged', block: undefined });
  });
});

describe('limits', () => {
  const large = pdfOf([[FACT]], { padding: 20_000_000 });
  /** Draws nothing, at great length. */
  const endless = pdfOf(Array(400).fill(deflateSync('q Q '.repeat(2_000_000))));

  it('let a 20 MB PDF be read, unless the attachment cap is set', async () => {
    expect((await read(PDF, large)).text).toContain(FACT);
    const capped = await withSettings({ APP_MAX_ATTACHMENT_BYTES: '10485760' });
    expect(await capped.fails('download')).toContain('APP_MAX_ATTACHMENT_BYTES');
  });

  it('let a 12 MB photo be seen, and say where its original can be had', async () => {
    const { block, hint } = await read(
      'image/jpeg',
      Buffer.concat([jpegOf(quarters(64, 64)), noise(12_000_000)]),
    );
    expect(seenIn(block).colours).toEqual(UPRIGHT);
    expect(hint).toContain('too large for a message');
  });

  it('keep the usual cap for a file that is not decoded', async () => {
    world.app.reply = { type: 'audio/mpeg', body: large };
    expect(await world.session.fails('download')).toContain('over the limit of 10485760');
  });

  it('refuse too many pixels, and a docx that unzips to too much', async () => {
    const picture = pngOf({ data: Buffer.alloc(9000), width: 9000, height: 9000 });
    expect((await read('image/png', picture)).hint).toContain('65 megapixels');
    const docx = docxOf(paragraph(noise(200_000).toString('hex')));
    // The size that the archive's directory claims for the part.
    docx.writeUInt32LE(2 ** 27, docx.lastIndexOf('PK\x01\x02') + 24);
    expect((await read(DOCX, docx)).hint).toContain('unzips to over 100 MB');
  });

  it('end a decoder that takes too long', async () => {
    const hasty = await withSettings({ APP_DECODE_SECONDS: '0.5' });
    expect(await read(PDF, endless, {}, hasty)).toMatchObject({
      unreadable: 'too_slow',
      hint: expect.stringContaining('APP_DECODE_SECONDS'),
    });
  });

  it('let other calls and decoded documents pass two busy decoders, and free those on cancellation', async () => {
    const session = await withSettings({ APP_DECODE_SECONDS: '3600' });
    const [known, unknown] = [pdfOf([['Known']]), docxOf(paragraph('New'))];
    await read(PDF, known, {}, session);
    const stop = new AbortController();
    const begin = async (body: Buffer, signal?: AbortSignal) => {
      world.app.reply = { type: 'application/octet-stream', body };
      const count = world.app.seen.length;
      const call = {
        ended: false,
        result: session
          .call('download', {}, { signal })
          .catch(String)
          .finally(() => Object.assign(call, { ended: true })),
      };
      await expect.poll(() => world.app.seen.length, { timeout: 60_000 }).toBeGreaterThan(count);
      return call;
    };
    const busy = [await begin(endless, stop.signal), await begin(endless, stop.signal)];
    expect((await read(PDF, known, {}, session)).text).toContain('Known');
    const queued = await begin(unknown);
    world.app.reply = {};
    await session.ok('ping');
    expect([...busy, queued].map(({ ended }) => ended)).toEqual([false, false, false]);
    stop.abort();
    expect(fileResult(await queued.result).text).toBe('New');
    expect(session.stderr()).not.toMatch(/warning/i);
  });
});
