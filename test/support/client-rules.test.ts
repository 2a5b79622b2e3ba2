import { expect, it } from 'vitest';
import { refusalsOf } from './client-rules.js';

const TEXT = { type: 'string' };
const objectOf = (properties, more = {}) => ({ type: 'object', properties, ...more });
const tool = (more) => ({ name: 't', description: 'Does it.', inputSchema: objectOf({ a: TEXT }), ...more });
const words = (count) => Array.from({ length: count }, (_, index) => `w${index}`);
const each = (count, schema) => objectOf(Object.fromEntries(words(count).map((word) => [word, schema])));
const nested = (levels) => (levels === 0 ? TEXT : { type: 'array', items: nested(levels - 1) });

it('passes a tool at the limits', () => {
  const inputSchema = objectOf({ a: nested(9), b: each(4, { ...TEXT, enum: words(250) }) });
  expect(refusalsOf(tool({ inputSchema, description: 'a'.repeat(1024) }))).toEqual([]);
});

it.each([
  [{ $ref: '#/$defs/A' }, 't.a has no single type'],
  [{}, 't.a has no single type'],
  [{ type: ['string', 'null'] }, 't.a has no single type'],
  [{ type: 'array' }, 't.a has no items'],
  [{ type: 'array', items: {} }, 't.a[] has no single type'],
  [{ type: 'array', items: true }, 't.a[] is no schema'],
  [{ type: 'array', items: TEXT, maxItems: 5 }, 't.a has maxItems'],
  [{ type: 'integer', enum: ['1'] }, 't.a has enum'],
  [{ type: 'integer', maximum: 2 ** 31 }, 't.a has a bound beyond 32 bits'],
  [{ ...TEXT, enum: ['a', ''] }, 't.a has a choice that is no word'],
  [{ ...TEXT, enum: words(251) }, 't.a has over 250 choices'],
  [{ ...TEXT, pattern: '^(?!a)' }, 't.a has pattern'],
  [{ ...TEXT, format: 'uri' }, 't.a has another format than date-time'],
  [{ ...TEXT, minLength: -1 }, 't is not draft 7'],
  [{ anyOf: [TEXT, { type: 'null' }], description: 'A.' }, 't.a has a keyword beside anyOf'],
  [{ anyOf: [TEXT, { anyOf: [TEXT] }] }, 't.a has a union in a union'],
  [{ anyOf: [TEXT, { type: 'integer' }] }, 't.a has an integer branch'],
  [{ anyOf: [TEXT, { type: 'object' }] }, 't.a|1 is a bare object'],
  [{ type: 'object', additionalProperties: { ...TEXT, const: 'a' } }, 't.a.* has const'],
  [objectOf({ b: TEXT }, { additionalProperties: false }), 't.a has a boolean additionalProperties'],
  [objectOf({ b: TEXT }, { required: ['c'] }), 't.a requires what it does not list'],
  [objectOf({ 'b[]': TEXT }), 't.a has an illegal property name'],
  [nested(10), `t.a${'[]'.repeat(9)} is over 10 levels deep`],
  [each(5000, TEXT), 't has over 5,000 properties'],
  [each(5, { ...TEXT, enum: words(201) }), 't has over 1,000 choices'],
])('refuses argument %#', (a, problem) => {
  expect(refusalsOf(tool({ inputSchema: objectOf({ a }) }))).toEqual([problem]);
});

it.each([
  [{ name: 'a.b' }, 'a.b has an illegal name'],
  [{ description: 'a'.repeat(1025) }, 't has no description of 1 to 1,024 characters'],
  [{ inputSchema: { type: 'object' } }, 't takes no object with properties'],
  [{ inputSchema: objectOf({}, { anyOf: [objectOf({ a: TEXT })] }) }, 't has a keyword beside anyOf'],
  [{ inputSchema: objectOf({}, { $defs: {} }) }, 't has $defs'],
  [{ outputSchema: { type: 'array' } }, 't gives no object'],
  [{ outputSchema: objectOf({ a: { ...TEXT, format: 'uri' } }) }, 't:result.a has format'],
])('refuses tool %#', (more, problem) => {
  expect(refusalsOf(tool(more))).toEqual([problem]);
});
