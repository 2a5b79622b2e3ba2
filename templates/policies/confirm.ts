import { decoded } from '../runtime/arguments/base64.js';
import { masked } from '../runtime/arguments/masked.js';
import { fingerprint } from '../runtime/fingerprint.js';
import { stringifyJson } from '../runtime/json.js';
import { Mask, type MaskRule } from '../runtime/mask.js';
import type { Asked, Operation, Subject } from '../runtime/operation.js';
import { buildFrom, takeFrom, valueAt } from '../runtime/paths.js';
import { idAt } from '../runtime/records/address.js';
import { shown, shownId } from '../runtime/words.js';

export const PLACEHOLDER = /\{(#?(?:path|query|body|current)\b[^{}]*)\}/g;

interface Condition {
  changes: string;
  to?: unknown;
}

interface Rule {
  message: string;
  /** Any one of them is enough. */
  when?: Condition | Condition[];
  dependents?: string;
  mask?: MaskRule;
}

function holds({ changes, to }: Condition, { request, current }: Subject): boolean {
  const [value, before] = [valueAt(request.body, changes), valueAt(current, changes)];
  if (value === undefined || (before !== undefined && fingerprint(value) === fingerprint(before)))
    return false;
  return to === undefined || value === to;
}

/** The app's text stays out of the sentence: an id or a pointer stands for it, and it is shown below. */
function fromApp(
  field: string,
  value: unknown,
  { operation: { target }, request }: Subject,
  asked: Asked,
): string {
  if (typeof value !== 'string' && (typeof value !== 'object' || value === null)) return shown(value);
  const id = target && idAt(target.kind, buildFrom(request, target.address));
  if (id !== undefined && [target?.kind.id, ...(target?.kind.name ?? [])].includes(field)) return shownId(id);
  asked.named[`Its ${field}`] = typeof value === 'string' ? value : stringifyJson(value);
  return `(its ${field})`;
}

export function confirm(rule: Rule): NonNullable<Operation['confirm']> {
  const { message, when } = rule;
  return (subject) => {
    const met = [when ?? []].flat().filter((condition) => holds(condition, subject));
    if (when && met.length === 0) return undefined;
    const current = new Mask(rule.mask).value(subject.current);
    const asked: Asked = {
      sentence: '',
      covers: met.flatMap(({ changes, to }) => (to === undefined ? [] : `body.${changes}`)),
      named: {},
      dependents: rule.dependents,
    };
    asked.sentence = message.replace(PLACEHOLDER, (_, source: string) => {
      const value = takeFrom({ ...subject.request, current }, source);
      if (source.startsWith('current'))
        return fromApp(source.replace(/^current\.?/, '') || 'content', value, subject, asked);
      asked.covers.push(source);
      const told = masked(decoded(value, subject.write?.encoded), source.startsWith('path') ? '' : source);
      return typeof told === 'string' ? shownId(told) : shown(told);
    });
    return asked;
  };
}
