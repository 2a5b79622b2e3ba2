import type { JsonObject } from '../contract.js';
import { isRecord } from '../json.js';
import { EACH, fieldOf, parsePath, type Segment, valueAt, withValue } from '../paths.js';
import type { Field, Rules, Shape, Shapes } from '../shape.js';

const uncut = new WeakMap<object, unknown>();

export function rulesOf(shape: Shape | undefined, shapes: Shapes): Rules | undefined {
  return typeof shape === 'string' ? (fieldOf(shapes, shape) as Rules | undefined) : shape;
}

/** The same allowlists, without their cuts of long text. */
export function withoutCuts<Rule extends Shape | Shapes | undefined>(rule: Rule): Rule {
  if (typeof rule !== 'object') return rule;
  const dropCut = (key: string, value: unknown): unknown =>
    key === 'cutInLists' && typeof value === 'number' ? undefined : value;
  if (!uncut.has(rule)) uncut.set(rule, JSON.parse(JSON.stringify(rule, dropCut)));
  return uncut.get(rule) as Rule;
}

export function redact(value: unknown, shape: Shape | undefined, shapes: Shapes, inList = false): unknown {
  const rules = rulesOf(shape, shapes);
  if (!rules) return value;
  // An app may send a list where its spec has an object, or the reverse. The rules hold either way.
  if (Array.isArray(value)) return value.map((item) => redact(item, rules.items ?? rules, shapes, true));
  if (!isRecord(value)) return value;
  const { only, hide, fields, rest, all, items } = rules;
  if (only) return allowed(value, only, shapes, inList);
  if (!hide && !fields && !rest && !all)
    return items === shape ? value : redact(value, items, shapes, inList);
  const kept = Object.entries(value)
    .filter(([name]) => !hide?.includes(name))
    .map(([name, child]) => [name, redact(child, (fieldOf(fields, name) as Shape) ?? rest, shapes, inList)]);
  return (all ?? []).reduce<unknown>(
    (left, part) => redact(left, part, shapes, inList),
    Object.fromEntries(kept),
  );
}

function allowed(record: JsonObject, fields: (string | Field)[], shapes: Shapes, inList: boolean): unknown {
  let result: unknown = {};
  const cut: string[] = [];
  for (const entry of fields) {
    const field = typeof entry === 'string' ? { to: entry } : entry;
    if (inList && field.inLists === false) continue;
    const path = pathOf(field.from ?? field.to);
    let value = valueAt(record, path);
    if (value === undefined) continue;
    if (field.isSet) value = isSet(value, field.except);
    else if (inList && typeof value === 'string' && value.length > (field.cutInLists ?? Infinity)) {
      value = value.slice(0, field.cutInLists).replace(/[\ud800-\udbff]$/, '');
      cut.push(field.to);
    } else value = redact(value, field.shape, shapes, inList || path.includes(EACH));
    // `collection.id` of a null collection is a null collection, not one without an id.
    const depth =
      value === null && !field.from
        ? path.findIndex((_, end) => valueAt(record, path.slice(0, end + 1)) === null)
        : -1;
    result = withValue(result, depth === -1 ? pathOf(field.to) : path.slice(0, depth + 1), value);
  }
  return cut.length > 0 ? withValue(result, ['cut'], cut) : result;
}

function isSet(value: unknown, except: unknown[] = []): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return Boolean(value) && !except.includes(value);
}

/** Holds only the paths of the generated allowlists, each of which a long list asks for many times. */
const parsed = new Map<string, Segment[]>();

function pathOf(path: string): Segment[] {
  const segments = parsed.get(path) ?? parsePath(path);
  parsed.set(path, segments);
  return segments;
}
