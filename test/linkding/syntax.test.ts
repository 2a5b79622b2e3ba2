import { describe, expect, test } from 'vitest';
import { queryProblem } from '../../overrides/linkding/lib/query-syntax.js';
import { parameterWords, sameUrlKey, searchWords } from '../../overrides/linkding/lib/same-url.js';
import { tagNameProblem, without, withTags } from '../../overrides/linkding/lib/tag-names.js';

describe('searches', () => {
  test.each([
    '',
    'leek soup',
    '#c# !UNREAD',
    'not (#a OR #b) and not not "c (d"',
    '"don\'t" \'say "hi"\' "a \\" b"',
    '(a)(b)#c',
    'android notes',
    'not "topic:old"',
    'not (#a) topic:old',
    'not (https://a.example/b)',
  ])('%j is let through', (query) => {
    expect(queryProblem(query)).toBeUndefined();
  });

  test.each([
    ['(soup', 'never closed'],
    ['soup)', 'has no "("'],
    ['()', 'no search term before'],
    ['or soup', 'no search term before'],
    ['a and or b', 'no search term before'],
    ['soup and', 'no search term after'],
    ['not', 'no search term after'],
    ["what's new #news", 'never closed'],
    ['"soup\\"', 'never closed'],
    ['""', 'matches every bookmark'],
    ['not topic:old', 'would exclude nothing'],
    ['not (#a or (soup topic:old))', 'would exclude nothing'],
    ['not topic:"old news"', 'would exclude nothing'],
    ['!archived', 'not a keyword'],
    ['# soup', 'start of a tag'],
    ['c#', 'start of a tag'],
    ['a.example/page#part', 'start of a tag'],
    ['wow!', 'start of a keyword'],
  ])('%j is refused', (query, reason) => {
    expect(queryProblem(query)).toContain(reason);
  });
});

describe('URLs', () => {
  test.each([
    ['http://a.example/x(or)y#and', 'http://a.example/x(or)y/#and'],
    ['HTTP://A.Example/x//', 'http://a.example/x'],
    ['http://u:@a.example/x', 'http://u@a.example/x'],
    ['http://:p@a.example/?é%ff', 'http://a.example/?%C3%A9%ff'],
    ['http://a.example/x;v/', 'http://a.example/x;v'],
    ['http://a.example/?b=c+d&a', 'http://a.example?a=&b=c%20d'],
    ['http://a.example:080/long-enough/;v=1#', 'http://a.example:80/long-enough;v=1'],
    ["http://ÉCOLE.example/it's", "http://école.example/it's/"],
  ])('%s is %s to Linkding, and one search finds both', (left, right) => {
    expect(sameUrlKey(left)).toBe(sameUrlKey(right));
    expect(searchWords(left)).not.toEqual([]);
    for (const word of [...searchWords(left), ...parameterWords(left)]) {
      expect(right.toLowerCase()).toContain(word.toLowerCase());
      expect(word).toMatch(/^[^\s()"'#!]+$/);
    }
  });

  test.each([
    ['http://a.example/x', 'https://a.example/x'],
    ['http://a.example/x', 'http://a.example/X'],
    ['http://a.example/x', 'http://a.example:80/x'],
    ['http://a.example/x', 'http://a.example/x#part'],
    ['http://a.example/x', 'http://a.example/x?utm_source=a'],
  ])('%s is not %s', (left, right) => {
    expect(sameUrlKey(left)).not.toBe(sameUrlKey(right));
  });
});

describe('tag names', () => {
  test('are added and removed whatever their case and spacing', () => {
    expect(withTags(['Deep-Sea'], ['deep sea', ' tide pools ', 'Tide-Pools'])).toEqual([
      'Deep-Sea',
      'tide-pools',
    ]);
    expect(without(['Deep-Sea', 'tides'], ['deep sea'])).toEqual(['tides']);
  });

  test.each([
    ['a,b', 'comma'],
    ['#a', 'keep the #'],
    [' ', 'blank'],
    ['a\tb', 'hyphen'],
  ])('%j is refused', (name, reason) => {
    expect(tagNameProblem(name)).toContain(reason);
  });
});
