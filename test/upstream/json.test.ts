import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isRecord, parseJson, stringifyJson } from '../../templates/runtime/json.js';

const BIG = '9007199254740993';

it.each([
  BIG,
  `[-${BIG},9007199254740991,0.1234567890123456,1e+21]`,
  `{"a":{"b":[${BIG}]},"text":"id: ${BIG} \\" ${BIG}"}`,
  `{"id":${BIG},"__proto__":{"id":${BIG}}}`,
  `{"id":${BIG},"__proto__":"text"}`,
  `{"id":${BIG},"a":{"isLosslessNumber":true}}`,
  `{"id":${BIG},"a":{"toJSON":1,"constructor":2}}`,
])('reads and writes %s unchanged', (text) => {
  expect(stringifyJson(parseJson(text))).toBe(text);
});

it('makes a bigint only of an integer that a double cannot hold', () => {
  expect(parseJson(`[${BIG}, 9007199254740991, ${BIG}.5, "${BIG}"]`)).toEqual([
    BigInt(BIG),
    9007199254740991,
    Number(`${BIG}.5`),
    BIG,
  ]);
});

it('keeps an object a record whatever its keys, so that it is still scrubbed and redacted', () => {
  expect(isRecord(parseJson(`{"id":${BIG},"__proto__":{}}`))).toBe(true);
});

it.each([`[${BIG},]`, `[0${BIG}]`, `{${BIG}:1}`, `{"a":1, ${BIG}:1}`, `[${BIG}`, `[${BIG},"a]`])(
  'refuses %s',
  (text) => {
    expect(() => parseJson(text)).toThrow();
  },
);

it('reads a big integer beside megabytes of escapes', () => {
  const text = '"\n\\'.repeat(1_500_000);
  const [first, id] = parseJson(`[${JSON.stringify(text)},${BIG}]`);
  expect([first === text, id]).toEqual([true, BigInt(BIG)]);
});

it('treats everything beside a big integer as JSON does', () => {
  const property = fc.property(fc.json(), (json) => {
    const parsed = parseJson(`[${json},${BIG}]`);
    expect(stringifyJson(parsed)).toBe(`[${json},${BIG}]`);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
