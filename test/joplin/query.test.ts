import { expect, test } from 'vitest';
import { queryProblem, searchWords } from '../../overrides/joplin/lib/query.js';

test.each([
  'lighthouse',
  'tag:"two words" -draft "a phrase"',
  'any:1 a b',
  'Type:todo iscompleted:0 due:day+7 -notebook:Old',
  'updated:20260131',
  'sourceurl:https://example.com/a',
  'prototype:banana',
  '/title:shop list',
  '/- [ ] notebook:Work/Plans -tag:done',
  '/--force -5 ->',
  '/"-draft"',
  'c++ - 東京',
])('the query %j is let through', (query) => {
  expect(queryProblem(query)).toBeUndefined();
});

test.each([
  ['type:banana', 'note or todo'],
  ['-type:todo', 'cannot be negated'],
  ['iscompleted:true', '0 or 1'],
  ['updated:2026-01-31', 'YYYYMMDD'],
  ['created:yesterday', 'YYYYMMDD'],
  ['tag:', 'some text'],
  ['"apples', 'unclosed quote'],
  ['/tag:urgent', 'needs text'],
  ['/plan type:todo', 'would ignore "type:"'],
  ['/rm -rf', 'double quotes'],
  ['- [ ] tag:x', 'start the query with "/"'],
  ['/plan -draft', 'would ignore "-draft"'],
  ['/*', 'no word or filter'],
  ['  ', 'no word or filter'],
  ['any:1', 'no word or filter'],
])('the query %j, which Joplin would misread, is explained', (query, advice) => {
  expect(queryProblem(query)).toContain(advice);
});

test('the words of a query leave out filters and exclusions', () => {
  expect(searchWords('tag:x light* "two words" -no body:yes')).toEqual(['light', 'two words', 'yes']);
});
