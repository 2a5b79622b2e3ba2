import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { htmlToText } from '../../templates/policies/text/html.js';
import { findPassages } from '../../templates/policies/text/passages.js';
import { sliceText } from '../../templates/policies/text/slices.js';

const seeded = { seed: 7, numRuns: 300 };
const mixedText = fc.string({
  unit: fc.constantFrom('a', 'B', ' ', '\n', '😀', '語', 'İ', 'e\u0301', '…', '\u00ad'),
  maxLength: 80,
});

describe('htmlToText', () => {
  it('keeps the words and drops scripts, styles, images and link targets', () => {
    const html = `<html><head><style>p{color:red}</style></head><body><h1>Tide tables</h1>
      <script>alert(1)</script><p>Fish &amp; <a href="https://example.org/x">chips</a>
      <img src="data:image/png;base64,AAAA"></p></body></html>`;
    expect(htmlToText(html)).toBe('Tide tables\n\nFish & chips');
  });

  it('leaves a long paragraph on one line', () => {
    const sentence = 'word '.repeat(100).trim();
    expect(htmlToText(`<p>${sentence}</p>`)).toBe(sentence);
  });

  it('keeps table cells and rows apart', () => {
    const text = htmlToText('<table><tr><th>Port</th><th>m</th></tr><tr><td>1</td><td>2</td></tr></table>');
    expect(text.split('\n')).toEqual(['Port | m | ', '1 | 2 | ']);
  });

  it('says so where a page nests too deeply, and shows the rest', () => {
    const text = htmlToText(`${'<div>'.repeat(5000)}deep${'</div>'.repeat(5000)}<p>after</p>`);
    expect(text).toMatch(/nested too deeply[\s\S]*after/);
  });
});

describe('sliceText', () => {
  it.each([
    [{}, { text: 'abcdef', offset: 0, returned_chars: 6, partial: false, next_offset: null }],
    [{ maxChars: 4 }, { text: 'abcd', offset: 0, returned_chars: 4, partial: true, next_offset: 4 }],
    [{ offset: 4 }, { text: 'ef', offset: 4, returned_chars: 2, partial: true, next_offset: null }],
    [{ offset: 99 }, { text: '', offset: 6, returned_chars: 0, partial: true, next_offset: null }],
  ])('describes the slice %j', (options, expected) => {
    expect(sliceText('abcdef', options)).toEqual({ ...expected, total_chars: 6 });
  });

  it('ends where escapes would take the slice past its room in JSON', () => {
    expect(sliceText('a"\n😀\u0001b', { maxJsonChars: 12 })).toMatchObject({
      text: 'a"\n😀',
      next_offset: 5,
    });
  });

  it('starts at the whole character when the offset points into one', () => {
    expect(sliceText('a😀b', { offset: 2 })).toMatchObject({ text: '😀b', offset: 1 });
  });

  it('yields any text exactly once, in well-formed slices', () => {
    const property = fc.property(mixedText, fc.integer({ min: 1, max: 9 }), (text, maxChars) => {
      let joined = '';
      for (let offset: number | null = 0; offset !== null; ) {
        const slice = sliceText(text, { offset, maxChars });
        expect(slice.text.isWellFormed()).toBe(true);
        expect(slice.returned_chars).toBeLessThanOrEqual(Math.max(2, maxChars));
        joined += slice.text;
        offset = slice.next_offset;
      }
      expect(joined).toBe(text);
    });
    fc.assert(property, seeded);
  });
});

describe('findPassages', () => {
  it('ignores case and line breaks, with offsets into the original', () => {
    expect(findPassages('İİİ High\n  WATER at six', 'high water', { context: 3 })).toEqual({
      passages: [{ offset: 1, text: 'İİ High\n  WATER at' }],
      match_count: 1,
      total_chars: 23,
      next_offset: null,
    });
  });

  it.each(['a.c', '(x', '[a-z]', '\\d', '$&', 'a|b', 'c++', '{1}', '/'])('takes %s literally', (find) => {
    expect(findPassages(`abc 1 ${find} b`, find, { context: 0 }).passages).toEqual([
      { offset: 6, text: find },
    ]);
  });

  it.each(['', '  ', 'absent'])('finds nothing for %j', (find) => {
    expect(findPassages('some  text', find)).toMatchObject({ passages: [], match_count: 0 });
  });

  it.each([
    ["keeper's", 'keeper’s'],
    ['"high" water', '“high” water'],
    ['"hoch"', '„hoch“'],
    ['6-8 - or so', '6–8 — or so'],
    ['-5', '\u22125'],
    ['10 km', '10\u00a0km'],
    ['10 km', '10\u202fkm'],
    ['CAFÉ', 'cafe\u0301'],
    ['Việt', 'Viê\u0323t'],
    ['한글', '한글'.normalize('NFD')],
    ['first...', 'ﬁrst…'],
    ['lighthouse', 'light\u00adhouse'],
  ])('takes %j and %j for each other, and gives the text as stored', (one, other) => {
    const before = 'e\u0301e\u0301 ﬂ \u00ad😀 ';
    for (const [find, text] of [
      [one, other],
      [other, one],
    ]) {
      expect(findPassages(before + text + before, find, { context: 0 }).passages).toEqual([
        { offset: before.length, text },
      ]);
    }
  });

  it('takes a no-break space written as an entity for a space', () => {
    expect(findPassages('10&nbsp;km', '10 km').match_count).toBe(1);
  });

  it('tells a bare letter from an accented one, however that is stored', () => {
    expect(findPassages('café cafe\u0301', 'cafe').match_count).toBe(0);
  });

  it('merges passages that overlap', () => {
    const found = findPassages('....x..x..........x', 'x', { context: 2 });
    expect(found.passages).toEqual([
      { offset: 2, text: '..x..x..' },
      { offset: 16, text: '..x' },
    ]);
    expect(found.match_count).toBe(3);
  });

  it('stays within its budget when the whole text matches', () => {
    const found = findPassages('a'.repeat(65_000), 'a');
    expect(found.passages.map(({ text }) => text.length)).toEqual([4000]);
    expect(found).toMatchObject({ match_count: 65_000, next_offset: 3840 });
  });

  it('shows every match to a reader who follows next_offset', () => {
    const limits = fc.record({
      context: fc.nat(6),
      maxPassages: fc.integer({ min: 1, max: 3 }),
      maxChars: fc.integer({ min: 1, max: 30 }),
    });
    const property = fc.property(mixedText, limits, (text, options) => {
      const unseen = new Set([...text.matchAll(/B/g)].map((match) => match.index));
      for (let offset: number | null = 0; offset !== null; ) {
        const found = findPassages(text, 'b', { ...options, offset });
        expect(found.passages.length).toBeLessThanOrEqual(options.maxPassages);
        expect(found.passages.map((each) => each.text).join('').length).toBeLessThanOrEqual(options.maxChars);
        for (const passage of found.passages) {
          expect(passage.text.isWellFormed()).toBe(true);
          expect(text.startsWith(passage.text, passage.offset)).toBe(true);
          for (let at = 0; at < passage.text.length; at++) unseen.delete(passage.offset + at);
        }
        offset = found.next_offset;
      }
      expect([...unseen]).toEqual([]);
    });
    fc.assert(property, seeded);
  });

  it('leaves half of 1,000 bytes to the tool when it gives one fact from 65,000 characters', () => {
    const filler = 'The tide comes in and goes out again. '.repeat(860);
    const found = findPassages(`${filler}The harbour code is 4417. ${filler}`, 'harbour code');
    expect(found.passages[0].text).toContain('4417');
    expect(Buffer.byteLength(JSON.stringify(found))).toBeLessThan(500);
  });
});
