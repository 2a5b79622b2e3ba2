import { describe, expect, it } from 'vitest';
import { conform } from '../../templates/runtime/results/conform.js';
import { redact } from '../../templates/runtime/results/redact.js';
import { Secrets } from '../../templates/runtime/secrets.js';
import { describeSpec } from '../support/generated.js';

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const object = (properties) => ({ type: 'object', properties });
const list = (items) => ({ type: 'array', items });
const text = { type: 'string' };

const schemas = {
  User: object({ name: text, email: text, boss: ref('User') }),
  Admin: { allOf: [ref('User'), object({ key: text })] },
  Alias: ref('User'),
  Team: object({ name: text, email: text, motto: text }),
  Login: object({ user: text, password: { ...text, format: 'password' }, pin: { ...text, writeOnly: true } }),
  Card: object({ text, pdf: text, box: { ...object({ id: text, key: text }), type: ['object', 'null'] } }),
};
const allowlists = {
  User: ['name', 'boss'],
  Team: ['name', 'email', 'motto'],
  Card: [
    { text: { cutInLists: 3 } },
    { 'saved.pdf': { from: 'pdf', isSet: true, except: ['no'] } },
    'box.id',
  ],
};

async function leaves(schema, reply) {
  const responses = { 200: { description: 'ok', content: { 'application/json': { schema } } } };
  const spec = {
    openapi: '3.1.0',
    info: { title: 'App', version: '1' },
    paths: { '/x': { get: { responses } } },
    components: { schemas },
  };
  const { model, diagnostics, remove } = await describeSpec(spec, {
    'server.yaml': { unlisted: 'tool', redact: allowlists },
  });
  remove();
  // Each case uses only some of the allowlists.
  expect(diagnostics.all.filter(({ code }) => code !== 'no-effect')).toEqual([]);
  const [{ output, listing }] = model.tools;
  expect(JSON.stringify(listing.outputSchema)).not.toMatch(/password|"pin"|"key"|u0000/);
  return redact({ result: reply }, output.redact, model.shapes).result;
}

const user = { name: 'a', email: 'private', key: 'private', added_upstream: 'private' };
const shown = { name: 'a' };

describe('an allowlist holds', () => {
  it.each([
    ['at the top', ref('User'), user, shown],
    [
      'in a recursion',
      ref('User'),
      { ...user, boss: { ...user, boss: user } },
      { ...shown, boss: { ...shown, boss: shown } },
    ],
    [
      'deep in lists and objects',
      object({ a: list(object({ b: list(ref('User')) })) }),
      { a: [{ b: [user] }] },
      { a: [{ b: [shown] }] },
    ],
    ['in a map', { type: 'object', additionalProperties: ref('User') }, { x: user }, { x: shown }],
    ['in a schema that extends it', ref('Admin'), user, shown],
    ['in an inline extension', { allOf: [ref('User'), object({ key: text })] }, user, shown],
    ['under another name', ref('Alias'), user, shown],
    ['where it may be null', { oneOf: [ref('User'), { type: 'null' }] }, user, shown],
    ['where it may be one or a list', { oneOf: [ref('User'), list(ref('User'))] }, [user], [shown]],
    [
      'beside a schema that allows more',
      { oneOf: [ref('Team'), ref('User')] },
      { ...user, motto: 'm' },
      { ...shown, motto: 'm' },
    ],
    ['when the app sends a list for an object', ref('User'), [user], [shown]],
    ['when the app sends an object for a list', list(ref('User')), user, shown],
  ])('%s', async (_, schema, reply, expected) => {
    expect(await leaves(schema, reply)).toEqual(expected);
  });
});

describe('a result', () => {
  it('never holds a password or a write-only field, even with no allowlist', async () => {
    const login = { user: 'a', password: 'private', pin: 'private', other: 1 };
    expect(await leaves(list(ref('Login')), [login])).toEqual([{ user: 'a', other: 1 }]);
  });

  it('cuts text only in a list, and flags it', async () => {
    const card = { text: 'ab😀cd', pdf: 'no', box: null };
    expect(await leaves(ref('Card'), card)).toEqual({ text: 'ab😀cd', saved: { pdf: false }, box: null });
    expect(
      await leaves(list(ref('Card')), [{ ...card, pdf: 'a.pdf', box: { id: '1', key: 'private' } }]),
    ).toEqual([{ text: 'ab', cut: ['text'], saved: { pdf: true }, box: { id: '1' } }]);
  });

  it('moves a value of an undeclared type aside, scrubbed, and keeps the digits of a big integer', () => {
    const secrets = new Secrets();
    secrets.add('s3cret+token');
    const schema = object({
      id: { type: ['integer', 'string'] },
      tags: list(text),
      size: { type: 'integer' },
    });
    const result = conform(
      { id: 9007199254740993n, tags: ['a', 4], size: 'is s3cret%2Btoken' },
      schema,
      secrets,
    );
    expect(result).toEqual({
      id: '9007199254740993',
      tags: ['a', null],
      unexpected: { 'tags.1': 4, size: 'is [redacted]' },
    });
  });
});
