import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  differByTracking,
  duplicateKey,
  fragmentNote,
  groupDuplicates,
} from '../../overrides/common/duplicates.js';

test.each([
  ['the scheme', 'http://a.example/x', 'https://a.example/x'],
  ['www.', 'https://www.a.example/x', 'https://a.example/x'],
  ["the host's case", 'HTTPS://WWW.A.Example/x', 'https://a.example/x'],
  ['a trailing slash', 'https://a.example/x/?p=1', 'https://a.example/x?p=1'],
  ['the root slash', 'https://a.example/', 'https://a.example'],
  ['a default port', 'https://a.example:443/x', 'http://a.example:80/x'],
  ['tracking parameters', 'https://a.example/x?UTM_Source=n&id=7&fbclid=z', 'https://a.example/x?id=7'],
  ['a query of tracking alone', 'https://a.example/x?gclid=1', 'https://a.example/x'],
  ["a video site's share id", 'https://youtu.be/abc?si=1', 'https://youtu.be/abc?si=2'],
  ['parameter order', 'https://a.example/?b=2&a=1', 'https://a.example/?a=1&b=2'],
  ['an empty query and fragment', 'https://a.example/x?#', 'https://a.example/x'],
  ['percent-encoding', 'https://a.example/caf%c3%a9', 'https://a.example/café'],
  ['surrounding space', ' https://a.example/x\r\n', 'https://a.example/x'],
])('a duplicate may differ in %s', (_, left, right) => {
  expect(duplicateKey(left)).toBe(duplicateKey(right));
});

test.each([
  ['a video id', 'https://a.example/watch?v=1', 'https://a.example/watch?v=2'],
  ['a page number', 'https://a.example/x?page=2', 'https://a.example/x'],
  ['a branch', 'https://a.example/file?ref=main', 'https://a.example/file?ref=dev'],
  ['si on an unknown site', 'https://a.example/?si=1', 'https://a.example/?si=2'],
  ['a name that only starts like a tracker', 'https://a.example/?utm=33N', 'https://a.example/?utm=34N'],
  ['the order of one repeated name', 'https://a.example/?stop=a&stop=b', 'https://a.example/?stop=b&stop=a'],
  ['bytes that are not UTF-8', 'https://a.example/?q=%E9', 'https://a.example/?q=%E8'],
  ['a fragment', 'https://a.example/#/inbox', 'https://a.example/#/sent'],
  ["the path's case", 'https://a.example/Ab', 'https://a.example/ab'],
  ['a port', 'http://a.example:8080/', 'http://a.example/'],
  ['another subdomain', 'https://www2.a.example/', 'https://a.example/'],
  ['a scheme that is not the web', 'ftp://a.example/x', 'https://a.example/x'],
])('pages that differ in %s are not duplicates', (_, left, right) => {
  expect(duplicateKey(left)).not.toBe(duplicateKey(right));
});

test('groups keep the order given, and leave out singles and records without a URL', () => {
  const urls = ['http://b.example', 'https://a.example', null, 'https://c.example', '', 'https://b.example/'];
  const records = [...urls, undefined, 'http://www.a.example', 'http://a.example'].map((url, id) => ({
    id,
    url,
  }));
  const groups = groupDuplicates(records, (record) => record.url);
  expect(groups.map((group) => group.map((record) => record.id))).toEqual([
    [0, 5],
    [1, 7, 8],
  ]);
});

test('tracking any web URL keeps its key, and a content parameter changes it', () => {
  const property = fc.property(fc.webUrl({ withQueryParameters: true, withFragments: true }), (url) => {
    const withPair = (pair) => Object.assign(new URL(url), { search: `${new URL(url).search}&${pair}` }).href;
    expect(duplicateKey(withPair('utm_medium=mail'))).toBe(duplicateKey(url));
    expect(duplicateKey(withPair('article=7'))).not.toBe(duplicateKey(url));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ['https://a.example/x?utm_source=n', 'https://a.example/x', true],
  ['https://a.example/x?id=7&utm_source=n', 'http://www.a.example/x/?utm_source=m&id=7', true],
  ['https://a.example/x?utm_source=n&gclid=1', 'https://a.example/x?gclid=1&utm_source=n', false],
  ['https://a.example/x/', 'https://a.example/x', false],
  ['https://a.example/x?id=7&utm_source=n', 'https://a.example/x?id=8', false],
  ['no url', 'no url', false],
])('%s and %s differ by tracking parameters: %s', (left, right, expected) => {
  expect([differByTracking(left, right), differByTracking(right, left)]).toEqual([expected, expected]);
});

test.each([
  [['/x', '/y', '/x/?utm_source=n#end'], /^2 bookmarks .* Their ids: \[\[0,2\]\]\.$/],
  [['/x#a', '/x#b', '/y', '/y#a'], /^4 bookmarks .* Their ids: \[\[0,1\],\[2,3\]\]\.$/],
  [
    Array.from({ length: 30 }, (_, page) => `/#/${page}`),
    /^30 bookmarks .* The first ids: \[\[0,.*,19\]\]\.$/,
  ],
  [['/x#a', '/x/#a', '/y#a', '/z', '/z#'], /^none$/],
])('a note names those of %j that differ only by a fragment', (paths, note) => {
  const records = paths.map((path, id) => ({ id, url: `https://a.example${path}` }));
  expect(fragmentNote(records) ?? 'none').toMatch(note);
});
