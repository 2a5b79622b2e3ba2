import { expect, test } from 'vitest';
import { isOnSite, readSite, siteSearchText } from '../../overrides/common/sites.js';

const site = (value: string): string => readSite(value, (expected) => new Error(expected));

test.each([
  ['News.EXAMPLE', 'news.example'],
  ['HTTPS://news.example/', 'news.example'],
  ['news.example./', 'news.example'],
  ['.edu', 'edu'],
  ['Bücher.example', 'xn--bcher-kva.example'],
  ['127.0.0.1', '127.0.0.1'],
  ['[::1]', '[::1]'],
])('site:%s names the host %s', (value, host) => {
  expect(site(value)).toBe(host);
});

test.each([
  ['news.example/sport', /a path or a port as a word/],
  ['news.example:80', /a path or a port as a word/],
  ['me@news.example', /only a host/],
  ['*.news.example', /subdomains count anyway/],
  ['a.example,b.example', /one host/],
  ['news..example', /one host/],
  ['two words', /one host/],
  ['192.168', /one host/],
  ['https://', /one host/],
])('site:%s is refused with advice', (value, advice) => {
  expect(() => site(value)).toThrow(advice);
});

test.each([
  ['https://news.example', 'news.example', true],
  ['http://me@WWW.News.Example.:8080/a', 'news.example', true],
  ['gemini://News.example/', 'news.example', true],
  ['https://BÜCHER.example/', 'bücher.example', true],
  ['https://shop.xn--bcher-kva.example/', 'bücher.example', true],
  ['https://пример.рф/', 'пример.рф', true],
  ['https://technews.example/', 'news.example', false],
  ['https://news.example.org/', 'news.example', false],
  ['https://news.example@other.example/', 'news.example', false],
  ['https://other.example/?from=https://news.example/', 'news.example', false],
  ['news.example', 'news.example', false],
])('%s is on %s: %s', (url, value, expected) => {
  expect(isOnSite(url, site(value))).toBe(expected);
  if (expected) expect(url.toLowerCase()).toContain(siteSearchText(site(value)));
});

test('a site is searched for by its longest stretch that has one spelling', () => {
  expect(['news.example', 'a.bücher.example'].map(site).map(siteSearchText)).toEqual([
    'news.example',
    '.example',
  ]);
});
