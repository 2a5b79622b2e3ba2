import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linkedIds, linkTo, withoutLinksTo } from '../../overrides/joplin/lib/links.js';
import { outlineOf, sectionsNamed } from '../../templates/policies/text/outline.js';

describe('an outline', () => {
  const lines = [
    '# Trip',
    'intro',
    '## The **plan**',
    '```sh',
    '# a comment',
    '```',
    '### Day 1',
    'walk',
    '',
    'Costs',
    '-----',
    '> # quoted',
    '# Trip',
    'again',
  ];

  test.each([
    ['a formula', '# A\n\n$$\nA x\n=\nb\n$$\n# B', ['A', 'B']],
    ['a formula that follows a line of text', '# A\nSo\n$$\\begin{x}\n=\n\\end{x}$$\n# B', ['A', 'B']],
    ['front matter', '---\r\ntitle: x\r\n---\r\n# A', ['A']],
    ['prices', '$$ cheap\n# A\nDear: $$', ['A']],
    ['a formula that is not closed', '$$\n# A', ['A']],
    ['a rule above an underlined heading', '---\nA\n---\n', ['A']],
  ])('is not misled by %s', (_, text, headings) => {
    expect(outlineOf(text).map(({ heading }) => heading)).toEqual(headings);
  });

  test.each([
    ['LF', lines.join('\n')],
    ['CRLF and a BOM', `\uFEFF${lines.join('\r\n')}`],
  ])('has the real headings and their extents, with %s', (_, text) => {
    const sections = outlineOf(text);
    expect(sections.map(({ level, heading }) => `${level} ${heading}`)).toEqual([
      '1 Trip',
      '2 The plan',
      '3 Day 1',
      '2 Costs',
      '1 Trip',
    ]);
    const { offset, length } = sections[1];
    expect(text.slice(offset, offset + length).split(/\r?\n/)).toEqual([...lines.slice(2, 9), '']);
  });

  test.each([
    ['The plan', 1],
    ['the **PLAN**', 1],
    ['## Costs', 1],
    ['# Costs', 0],
    ['Trip', 2],
    ['a comment', 0],
  ])('finds the heading %j %i times', (name, count) => {
    expect(sectionsNamed(outlineOf(lines.join('\n')), name)).toHaveLength(count);
  });
});

describe('links to an attachment', () => {
  const id = 'a'.repeat(32);
  const other = 'b'.repeat(32);

  test.each([
    [`text\n\n[file](:/${id})`, 'text', 1],
    [`one\n\n![pic](:/${id} "Title")\n\ntwo`, 'one\n\ntwo', 1],
    [`one\r\n[a](:/${id})\r\ntwo`, 'one\r\ntwo', 1],
    [`see [a [b] c](:/${id}#page=2) and [d\\]](:/${id}).`, 'see  and .', 2],
    [`- [ ] read [a](:/${id}) and [b](:/${other})`, `- [ ] read  and [b](:/${other})`, 1],
    [`[![thumb](:/${other})](:/${id})`, `![thumb](:/${other})`, 1],
    [`a <img width="9" src=":/${id}"/> b <a href=':/${id}'>c</a>`, 'a  b ', 2],
    [`a [text][ref] b\n\n[ref]: :/${id}`, `a  b\n\n[ref]: :/${id}`, 1],
    [`\`[a](:/${id})\`\n\n    [a](:/${id})\n\n[a](:/${id})`, `\`[a](:/${id})\`\n\n    [a](:/${id})`, 1],
    [`the id ${id} alone`, `the id ${id} alone`, 0],
  ])('are removed from %j', (body, expected, removed) => {
    expect(withoutLinksTo(body, id)).toEqual({ body: expected, removed });
  });

  test('are found in an indented HTML note', () => {
    expect(linkedIds(`    <p><img src=":/${id}"></p>`, true)).toEqual([id]);
  });

  test('keep any label as text, and come off without a trace', () => {
    const label = fc
      .array(fc.constantFrom('[', ']', '(', ')', '\\', '`', '<', '"', '\n', '!', 'x', `](:/${other})`))
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(label, fc.boolean(), fc.boolean(), (text, embed, isHtml) => {
        const body = `start\n\n${linkTo(id, text, { embed, isHtml })}`;
        expect(linkedIds(body, isHtml)).toEqual([id]);
        expect(withoutLinksTo(body, id, isHtml)).toEqual({ body: 'start', removed: 1 });
      }),
      { seed: 1 },
    );
  });
});
