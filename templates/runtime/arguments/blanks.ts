// A model in strict mode cannot leave an argument out, so it fills the unused ones with null or "".
import type * as z from 'zod';
import type { JsonObject } from '../contract.js';
import { isRecord } from '../json.js';
import type { Issue } from '../schema-checks.js';

/** One step into a value. A list's index and a map's key are no properties. */
interface Step {
  key: string | number;
  isProperty: boolean;
}
type Place = Step[];
type Judge = (args: JsonObject) => z.core.$ZodIssue[];

export function isBlank(value: unknown): boolean {
  return value === null || value === '';
}

/** Blank, or a list or an object that holds nothing else. */
export function isEmpty(value: unknown): boolean {
  return Array.isArray(value) || isRecord(value) ? Object.values(value).every(isEmpty) : isBlank(value);
}

const keysOf = (place: Place): Step['key'][] => place.map(({ key }) => key);
const idOf = (place: Place): string => JSON.stringify(keysOf(place));

function valueIn(root: unknown, place: Place): unknown {
  return place.reduce((value, { key }) => Object.getOwnPropertyDescriptor(Object(value), key)?.value, root);
}

function without(args: JsonObject, places: readonly Place[]): JsonObject {
  const copy = structuredClone(args);
  for (const place of places)
    Reflect.deleteProperty(Object(valueIn(copy, place.slice(0, -1))), (place.at(-1) as Step).key);
  return copy;
}

function placeOf({ path, mapKeys = [] }: Issue, above: Place): Place {
  const steps = path.map((key, index) => ({
    key: key as Step['key'],
    isProperty: typeof key === 'string' && !mapKeys.includes(path.length - index),
  }));
  return [...above, ...steps];
}

/** The blank properties that an issue is about. Undefined when leaving them out would not settle it. */
function blanksOf(issue: Issue, args: JsonObject, above: Place): Place[] | undefined {
  const place = placeOf(issue, above);
  if (isBlank(valueIn(args, place))) return place.at(-1)?.isProperty ? [place] : undefined;
  if (issue.code !== 'invalid_union') return undefined;
  const strangers = issue.errors.map((issues) =>
    issues.flatMap((own) => (isAboutStrangers(own) ? own.keys : [])),
  );
  // A model fills the properties of every form, although a closed form knows only its own.
  const ofAnotherForm = (key: string): Place[] | undefined => {
    const sibling = [...place, { key, isProperty: true }];
    const isKnown = strangers.some((keys, form) => !keys.includes(key) && !isOtherType(issue.errors[form]));
    return isKnown && isBlank(valueIn(args, sibling)) ? [sibling] : undefined;
  };
  const cures = issue.errors
    .map((issues) =>
      issues.flatMap((own) =>
        isAboutStrangers(own) ? own.keys.map(ofAnotherForm) : [blanksOf(own, args, place)],
      ),
    )
    .filter((parts) => parts.every((part) => part !== undefined))
    .map((parts) => parts.flat());
  return cures.sort((a, b) => a.length - b.length)[0];
}

function isAboutStrangers(issue: Issue): issue is z.core.$ZodIssueUnrecognizedKeys {
  return issue.code === 'unrecognized_keys' && issue.path.length === 0;
}

function isOtherType(issues: readonly Issue[] = []): boolean {
  return issues.some((issue) => issue.path.length === 0 && !isAboutStrangers(issue));
}

/** The objects that held nothing but these. Sent as `{}`, one could replace what is stored. */
function emptiedBy(blanks: readonly Place[], args: JsonObject): Place[] {
  const gone = new Set(blanks.map(idOf));
  const found: Place[] = [];
  const waiting = [...blanks];
  for (const place of waiting) {
    const parent = place.slice(0, -1);
    if (!parent.at(-1)?.isProperty || gone.has(idOf(parent))) continue;
    const keys = Object.keys(Object(valueIn(args, parent)));
    if (!keys.every((key) => gone.has(idOf([...parent, { key, isProperty: true }])))) continue;
    gone.add(idOf(parent));
    found.push(parent);
    waiting.push(parent);
  }
  return found;
}

/** Leaves out the optional properties whose null or "" the schema refuses. What it allows stays. */
export function withoutRefusedBlanks(args: JsonObject, judge: Judge): JsonObject {
  let blanks: Place[] = [];
  // Leaving some out can change which form of a union is meant.
  for (let rest = args; ; rest = without(args, blanks)) {
    const found = judge(rest).flatMap((issue) => blanksOf(issue, rest, []) ?? []);
    if (found.length === 0) break;
    blanks = [...blanks, ...found];
  }
  if (blanks.length === 0) return args;
  // Only its absence shows that a property is required. It then comes back, so that the error is about its value.
  for (let places = [...blanks, ...emptiedBy(blanks, args)]; ; ) {
    const rest = without(args, places);
    const missed = new Set(judge(rest).flatMap((issue) => idsIn(issue, [])));
    const optional = places.filter((place) => !missed.has(idOf(place)));
    if (optional.length === places.length) return rest;
    places = optional;
  }
}

function idsIn(issue: Issue, above: Place): string[] {
  const place = placeOf(issue, above);
  const inner = issue.code === 'invalid_union' ? issue.errors.flat() : [];
  return [idOf(place), ...inner.flatMap((own) => idsIn(own, place))];
}
