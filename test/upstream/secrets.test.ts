import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Secrets } from '../../templates/runtime/secrets.js';

function secretsOf(...values) {
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return secrets;
}

it.each([
  ['as it is', (text) => text],
  ['URL-encoded', encodeURIComponent],
  ['URL-encoded twice', (text) => encodeURIComponent(encodeURIComponent(text))],
  [
    'URL-encoded in lower case',
    (text) => encodeURIComponent(text).replace(/%../g, (code) => code.toLowerCase()),
  ],
  ['form-encoded', (text) => new URLSearchParams({ '': text }).toString().slice(1)],
  ['JSON-escaped', (text) => JSON.stringify(text).slice(1, -1).replaceAll('/', '\\/')],
  ['in base64', (text) => Buffer.from(text).toString('base64')],
])('scrubs a secret %s', (_, encode) => {
  const middle = fc.string({ unit: fc.constantFrom(...'aZ9 /+=&%"\\.*($é😀'), minLength: 6 });
  const property = fc.property(middle, (text) => {
    const secret = `k${text}k`;
    expect(secretsOf(secret).scrub(`<${encode(secret)}|${encode(secret)}>`)).toBe('<[redacted]|[redacted]>');
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it('scrubs the whole of a secret that starts with another', () => {
  expect(secretsOf('secret-1', 'secret-1-longer').scrub('secret-1-longer')).toBe('[redacted]');
});

it('scrubs tokens of several kilobytes', () => {
  const longToken = fc.uint8Array({ minLength: 6000, maxLength: 6100 });
  const tokens = fc
    .sample(longToken, { seed: 1, numRuns: 8 })
    .map((bytes) => Buffer.from(bytes).toString('base64url'));
  expect(secretsOf(...tokens).scrub(`é😀 ${tokens.join(' ')}`)).toBe(`é😀${' [redacted]'.repeat(8)}`);
});

it('leaves text alone when the secret is an ordinary short word', () => {
  expect(secretsOf('admin', '1', '', undefined).scrub('admin has 1 book')).toBe('admin has 1 book');
});

it('scrubs keys and values at any depth, and leaves the original alone', () => {
  const value = { a: [{ 'secret-1': 'is secret-1' }], id: 1n };
  expect(secretsOf('secret-1').scrubValue(value)).toEqual({ a: [{ '[redacted]': 'is [redacted]' }], id: 1n });
  expect(value.a).toEqual([{ 'secret-1': 'is secret-1' }]);
});
