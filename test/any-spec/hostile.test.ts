import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { typeProblems } from '../support/type-check.js';
import { body, object, parameter, replies, served, specOf, TEXT } from './support.js';

/** `PWNED` marks what would become code, markup or a directive if its text escaped. */
const PIECES = [
  '*/ PWNED() /*',
  '`+PWNED()+`',
  ['$', '{PWNED()}'].join(''),
  '{{PWNED}}',
  "'+PWNED()+'",
  '"+PWNED()+"',
  '\\',
  '\nPWNED()\n',
  '\r# PWNED\r',
  '\u2028PWNED()',
  '\u202e',
  '\0',
  '\ud800',
  '<script>PWNED()</script>',
  '![PWNED](https://pwned.example)',
  '\n```\n# PWNED\n',
  '| PWNED |',
  '\n// @ts-expect-error\n',
  '@deprecated',
  '\nRUN PWNED',
  "$& $' $1",
  '__proto__',
  '~1%2F',
  'é😀',
];
const mixed = fc
  .array(fc.constantFrom(...PIECES), { minLength: 2, maxLength: 5 })
  .map((parts) => parts.join(''));
const TEXTS = [...PIECES, ...fc.sample(mixed, { seed: 7, numRuns: 16 })].map(
  (text, index) => `t${index} ${text}.`,
);
const NAMES = [
  '__proto__',
  'constructor',
  'toString',
  'then',
  'class',
  'default',
  'z',
  'Record',
  'Promise',
  'type',
  '1',
];
const EVERYTHING = TEXTS.join(' ');

const refTo = (name) => ({
  $ref: `#/components/schemas/${name.replaceAll('~', '~0').replaceAll('/', '~1').replace(/[%#]/g, encodeURIComponent)}`,
});
const schemaOf = (text) => ({
  ...object(
    Object.fromEntries([[text, { ...TEXT, enum: [text, 'other'], default: text, description: text }]]),
    [text],
  ),
  description: text,
});
const operationOf = (text) => ({
  operationId: text,
  description: text,
  tags: [text],
  parameters: [parameter('query', 'q', { ...TEXT, enum: [text] }, { description: text })],
  ...body(object({ inner: refTo(text) })),
  ...replies(refTo(text)),
});
const ALL = [...TEXTS, ...NAMES];

const spec = specOf(Object.fromEntries(ALL.map((text, index) => [`POST /p${index}`, operationOf(text)])), {
  info: { title: EVERYTHING, version: EVERYTHING, description: EVERYTHING },
  components: {
    schemas: Object.fromEntries(ALL.map((text) => [text, schemaOf(text)])),
    securitySchemes: Object.fromEntries([
      ['bearer', { type: 'http', scheme: 'bearer' }],
      ...ALL.map((text) => [text, { type: 'apiKey', in: 'header', name: text, description: text }]),
    ]),
  },
});
for (const text of TEXTS)
  spec.paths[`/hostile/${text}`] = { delete: { ...body(TEXT, text), ...replies(TEXT, text) } };
const world = served(spec, { env: { APP_TOOL_MODE: 'all' } });

const read = (name) => readFileSync(join(world.server.out, name), 'utf8');
const sources = () =>
  readdirSync(world.server.out, { recursive: true }).filter((name) => /^(?!runtime).*\.ts$/.test(name));

it('lists every description as it was written', () => {
  expect(world.session.tools).toHaveLength(ALL.length + TEXTS.length + 3);
  expect(world.session.tools.slice(0, ALL.length).map(({ description }) => description)).toEqual(ALL);
});

it('sends hostile names and values unchanged', async () => {
  for (const [index, text] of ALL.entries()) {
    const inner = Object.fromEntries([[text, text]]);
    const [{ name }, query] = [world.session.tools[index], { q: text }];
    if (!text.isWellFormed()) {
      expect(await world.refused(name, { inner })).toContain('half of a surrogate pair');
      continue;
    }
    const request = await world.sent(name, { ...query, inner });
    expect(request.text).toBe(JSON.stringify({ inner }));
    expect(Object.fromEntries(new URL(request.url, world.app.url).searchParams)).toEqual(query);
  }
});

it('compiles under strict settings', { timeout: 600_000 }, () => {
  expect(typeProblems(world.server.out)).toEqual([]);
});

it('lets no text become code, or stand unseen in a file', () => {
  const escaped = [];
  for (const name of sources()) {
    const visit = (node) => {
      if (ts.isCallExpression(node) && node.expression.text === 'PWNED') escaped.push(name);
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(name, read(name), ts.ScriptTarget.Latest));
    if (/[\0\r\u2028\u202e]/.test(read(name))) escaped.push(name);
  }
  expect(escaped).toEqual([]);
});

it('lets no text become markup in the README', () => {
  const html = new MarkdownIt({ html: true }).render(read('README.md'));
  expect(html).toContain('&lt;script&gt;PWNED()');
  expect(
    html.match(/.{0,40}(?:<script|<img|href="[^"#]*pwned|<h\d>PWNED|<td>PWNED<\/td>).{0,40}/g),
  ).toBeNull();
});

it('keeps the manifests and the Dockerfile to their own keys and lines', () => {
  for (const name of ['package.json', 'manifest.json', 'server.json']) {
    expect(JSON.parse(read(name)).version).toMatch(/^\d+\.\d+\.\d+$/);
  }
  expect(read('Dockerfile')).not.toContain('PWNED');
});
