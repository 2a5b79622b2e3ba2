import { expect, test } from 'vitest';
import { isSavedOnSide, readDateLimit } from '../../overrides/common/saved-dates.js';

const limit = (value: string): number => readDateLimit(value, (expected) => new Error(expected));

test.each(['2024-03-01', '2024-03-01t00:00:00z', '2024-03-01T02:00:00+02:00'])(
  '%s is midnight in UTC, which after: includes and before: does not',
  (value) => {
    const sides = (savedAt: string): string[] =>
      (['before', 'after'] as const).filter((side) => isSavedOnSide(side, savedAt, limit(value)));
    expect(sides('2024-03-01T00:00:00Z')).toEqual(['after']);
    expect(sides('2024-02-29T23:59:59.999999Z')).toEqual(['before']);
  },
);

test.each(['2023-02-29', '2024-13-01', '2024', 'yesterday', '01/02/2024', '2024-03-01T08:00:00', ''])(
  '"%s" is refused as a date',
  (value) => {
    expect(() => limit(value)).toThrow(/a date such as/);
  },
);
