import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mergeUpdate } from '../../templates/policies/merge.js';
import { EACH, formatPath, parsePath, valueAt, withValue } from '../../templates/runtime/paths.js';

const merge = mergeUpdate({ keep: ['name', 'icon', 'box.id', 'box.owner', 'tags[].name'] });
const current = {
  name: 'soup',
  icon: 'pot',
  secret: 'stays out',
  box: { id: 1, owner: 7, members: ['someone'] },
  tags: [{ id: 4, name: 'food' }],
};
const kept = { name: 'soup', icon: 'pot', box: { id: 1, owner: 7 }, tags: [{ name: 'food' }] };

describe('merging an update', () => {
  it.each([
    ['keeps what is absent, and only what is listed', {}, kept],
    ['clears with null', { icon: null }, { ...kept, icon: null }],
    ['stores an empty text', { name: '' }, { ...kept, name: '' }],
    ['replaces a list', { tags: [] }, { ...kept, tags: [] }],
    ['merges an object', { box: { id: 2 } }, { ...kept, box: { id: 2, owner: 7 } }],
  ])('%s', (_, body, sent) => {
    expect(merge.apply(body, current)).toEqual(sent);
  });

  it('sends back a null object as null', () => {
    expect(merge.apply({}, { ...current, box: null })).toEqual({ ...kept, box: null });
  });

  it('refuses when the read lacks a field that must be kept', () => {
    expect(() => merge.apply({ name: 'x' }, { ...current, tags: undefined })).toThrow('lacks tags[].name');
    expect(() => merge.apply({}, { ...current, tags: [{ id: 4 }] })).toThrow('lacks tags[].name');
  });

  it('goes ahead when the caller gives the field that the read lacks', () => {
    expect(merge.apply({ tags: [] }, { ...current, tags: undefined })).toEqual({ ...kept, tags: [] });
  });

  it('counts a field outside the kept ones as touched, so that undo cannot overlook it', () => {
    expect(merge.touched({ box: { id: 2 }, pinned: true })).toEqual(['box.id', 'pinned']);
  });
});

describe('paths', () => {
  const name = fc.oneof(
    fc.constantFrom('__proto__', 'a.b', '[]', '\\', '', 'constructor'),
    fc.string({ unit: 'grapheme' }),
  );

  it('read back as they were written, whatever the names hold', () => {
    const segments = fc
      .tuple(name, fc.array(fc.oneof(name, fc.constant(EACH))))
      .map(([first, rest]) => [first, ...rest]);
    fc.assert(
      fc.property(segments, (path) => void expect(parsePath(formatPath(path))).toEqual(path)),
      { seed: 1 },
    );
  });

  it('find the value that was placed, and never touch a prototype', () => {
    fc.assert(
      fc.property(fc.array(name, { minLength: 1 }), (path) => {
        expect(valueAt({}, path)).toBeUndefined();
        const placed = withValue({}, path, { found: true });
        expect(valueAt(placed, path)).toEqual({ found: true });
        expect(Object.getPrototypeOf(placed)).toBe(Object.prototype);
      }),
      { seed: 2 },
    );
  });
});
