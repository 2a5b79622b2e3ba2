import { expect, it } from 'vitest';
import { urlProblem } from '../../templates/policies/url-safety.js';

/** Names are looked up in this table alone, and the guard connects to nothing. */
const NAMES = {
  'public.test': ['93.184.215.14'],
  'nas.test': ['192.168.1.5', 'fd12::1'],
  'self.test': ['93.184.215.14', '127.0.0.1'],
  'both.test': ['127.0.0.1', '169.254.169.254'],
  'zone.test': ['fe80::1%eth0'],
};
const resolve = async (host) => NAMES[host] ?? Promise.reject(new Error('ENOTFOUND'));
const check = (url, allowLoopback = false) => urlProblem(url, { allowLoopback, resolve });

it.each([
  'https://public.test/a b?c=@127.0.0.1#\\',
  ' HTTP://PUBLIC.test.:8080 ',
  'https://user:pw@public.test/',
  'http://nas.test',
  'http://10.0.0.1',
  'http://100.64.0.1',
  'http://[2606:4700::1]',
  'https://unknown.test',
  'https://localhost.public.test',
  'https://bücher.test',
])('passes %s', async (url) => {
  expect(await check(url)).toBeUndefined();
});

it.each([
  'localhost',
  'LOCALHOST.',
  'a.localhost',
  '127.0.0.1:8080',
  '127.9',
  '2130706433',
  '0x7f000001',
  '１２７。０。０。１',
  'public.test@127.0.0.1',
  '[::1]',
  '[::ffff:127.0.0.1]',
  '[64:ff9b::7f00:1]',
  '[2002:7f00:1::]',
  'self.test',
])('passes the loopback host %s only when allowed', async (host) => {
  expect(await check(`http://${host}/`)).toContain('loopback');
  expect(await check(`http://${host}/`, true)).toBeUndefined();
});

it.each([
  ['169.254.169.254', 'link-local'],
  ['2852039166', 'link-local'],
  ['[::ffff:a9fe:a9fe]', 'link-local'],
  ['[fe80::1]', 'link-local'],
  ['both.test', 'link-local'],
  ['zone.test', 'link-local'],
  ['Metadata.Google.Internal.', 'metadata'],
  ['100.100.100.200', 'metadata'],
  ['[::ffff:100.100.100.200]', 'metadata'],
  ['[fd00:ec2:0::254]', 'metadata'],
  ['0', 'unspecified'],
  ['[::]', 'unspecified'],
  ['224.0.0.1', 'multicast'],
])('never passes %s', async (host, reason) => {
  expect(await check(`http://${host}/`, true)).toContain(reason);
});

it.each([
  ['public.test', 'not valid'],
  ['file:///notes.txt', 'Only http and https'],
  ['javascript:alert(1)', 'Only http and https'],
  ['http:public.test', 'two slashes'],
  ['http:///public.test', 'two slashes'],
  ['http://public.test\\@127.0.0.1/', 'backslash'],
  ['http://a@127.0.0.1@public.test/', 'more than one'],
  ['http://public.\ntest/', 'control character'],
  ['http://%70ublic.test/', 'percent sign'],
  ['http://0127.0.0.1/', 'leading zero'],
  ['http://0127。0。0。1/', 'leading zero'],
  ['http://０127.0.0.1/', 'leading zero'],
])('refuses %j, which is no web address or has two readings', async (url, reason) => {
  expect(await check(url, true)).toContain(reason);
});

it.each([
  ['git://public.test/a.git', undefined],
  ['SSH://git@nas.test:2222/a.git', undefined],
  ['git@public.test:team/a.git', undefined],
  ['git://self.test/a.git', 'loopback'],
  ['ssh://git@2130706433/a.git', 'loopback'],
  ['git@localhost:a.git', 'loopback'],
  ['ssh://public.test#@localhost/a.git', 'Only http, https, git and ssh URLs'],
  ['file:///srv/a.git', 'Only http, https, git and ssh URLs'],
  ['/srv/a.git', 'not valid'],
])('judges the clone address %s by its host', async (url, problem) => {
  const found = await urlProblem(url, { allowLoopback: false, resolve, schemes: ['git', 'ssh'] });
  expect(found).toEqual(problem && expect.stringContaining(problem));
  expect(await check(url)).toBeDefined();
});
