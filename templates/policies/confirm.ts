import { fingerprint } from '../runtime/fingerprint.js';
import { stringifyJson } from '../runtime/json.js';
import type { Operation } from '../runtime/operation.js';
import { takeFrom, valueAt } from '../runtime/paths.js';

export const PLACEHOLDER = /\{(#?(?:path|query|body|current)\b[^{}]*)\}/g;

const MOST_LISTED = 20;
const LONGEST_TEXT = 80;

interface Rule {
  message: string;
  when?: { changes: string; to?: unknown };
}

/** Text goes in quotes and on one line, so that it cannot pass for part of the question. */
function shown(value: unknown): string {
  if (Array.isArray(value)) {
    const more = value.length > MOST_LISTED ? ` and ${value.length - MOST_LISTED} more` : '';
    return value.slice(0, MOST_LISTED).map(shown).join(', ') + more;
  }
  if (typeof value === 'string' && /^[0-9a-f-]{1,64}$/i.test(value)) return value;
  if (value === undefined) return '(none)';
  const text = typeof value === 'string' ? value : stringifyJson(value);
  const short = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}...` : text;
  return (typeof value === 'string' ? JSON.stringify(short) : short).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, ' ');
}

export function confirm({ message, when }: Rule): NonNullable<Operation['confirm']> {
  return ({ request, current }) => {
    if (when) {
      const value = valueAt(request.body, when.changes);
      const before = valueAt(current, when.changes);
      if (value === undefined || (before !== undefined && fingerprint(value) === fingerprint(before)))
        return undefined;
      if (when.to !== undefined && value !== when.to) return undefined;
    }
    return message.replace(PLACEHOLDER, (_, source: string) =>
      shown(takeFrom({ ...request, current }, source)),
    );
  };
}
