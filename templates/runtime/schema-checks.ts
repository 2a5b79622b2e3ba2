// The JSON Schema keywords that zod lacks or reads differently. Each judges the caller's own value,
// because zod's copy of an object loses keys. As in JSON Schema, a keyword passes values of other types.
import { fullFormats } from 'ajv-formats/dist/formats.js';
import * as z from 'zod';

/** `mapKeys` tells the steps of the path that are no declared properties, counted from its end. */
export type Issue = z.core.$ZodIssue & { mapKeys?: number[] };
type Members = Readonly<Record<string, unknown>>;

interface Range {
  min?: number;
  max?: number;
}

interface ObjectRules {
  properties?: Readonly<Record<string, z.ZodType>>;
  required?: readonly string[];
  patterns?: Readonly<Record<string, z.ZodType>>;
  /** For keys that no property or pattern covers; `false` refuses them. */
  rest?: z.ZodType | false;
}

const MISSING = 'Required: expected a value';
const MAX_REASON_LENGTH = 200;

const FORMAT_EXAMPLES = {
  'date-time': 'a date and time with a zone, such as 2024-05-31T09:30:00Z',
  date: 'a date, such as 2024-05-31',
  uuid: 'a UUID, such as 123e4567-e89b-12d3-a456-426614174000',
};

export function anything(): z.ZodType {
  return rule(() => []);
}

export function nothing(): z.ZodType {
  return rule(() => [problem('Not allowed: expected no value here')]);
}

export function allOf(schemas: readonly z.ZodType[]): z.ZodType {
  return rule((value) => schemas.flatMap((schema) => issuesOf(schema, value)));
}

export function anyOf(options: readonly z.ZodType[]): z.ZodType {
  return rule((value) => {
    const failures: Issue[][] = [];
    for (const option of options) {
      const issues = issuesOf(option, value);
      if (issues.length === 0) return [];
      failures.push(issues);
    }
    // When only one option has the value's type, that is the one the caller meant.
    const near = failures.filter((issues) => !issues.some(isWrongType));
    if (near.length === 1) return near.flat();
    const expected = failures.flatMap((issues) => issues.filter(isWrongType)).map((issue) => issue.expected);
    const reasons = [...new Set(near.map(reasonOf))].map((reason, index) => `(${index + 1}) ${reason}`);
    const message =
      near.length === 0
        ? `Invalid input: expected ${[...new Set(expected)].join(' or ')}, received ${typeOf(value)}`
        : `Invalid input: expected one of the allowed forms. Fix one of these: ${reasons.join('; ')}`;
    return [{ code: 'invalid_union', errors: failures, path: [], message }];
  });
}

export function not(schema: z.ZodType, summary: string): z.ZodType {
  return rule((value) =>
    fits(schema, value) ? [problem(`Invalid input: expected a value that does not match ${summary}`)] : [],
  );
}

export function conditional(test: z.ZodType, ifMet: z.ZodType, otherwise: z.ZodType): z.ZodType {
  return rule((value) => issuesOf(fits(test, value) ? ifMet : otherwise, value));
}

export function when(type: 'string' | 'number' | 'array' | 'object', schema: z.ZodType): z.ZodType {
  return rule((value) => (typeOf(value) === type ? issuesOf(schema, value) : []));
}

export function among(values: readonly unknown[]): z.ZodType {
  const allowed = new Set(values.map(canonical));
  const message = `Invalid option: expected one of ${[...allowed].join(' | ')}`;
  return rule((value) => (allowed.has(canonical(value)) ? [] : [problem(message)]));
}

export function formatted(format: keyof typeof FORMAT_EXAMPLES): z.ZodString {
  const definition = fullFormats[format] as RegExp | { validate(text: string): boolean };
  return z
    .string()
    .refine(
      (text) => (definition instanceof RegExp ? definition.test(text) : definition.validate(text)),
      `Invalid string: expected ${FORMAT_EXAMPLES[format]}`,
    );
}

export function pattern(
  source: string,
  expected = `a match for the pattern ${source}`,
): z.core.$ZodCheck<string> {
  return z.regex(new RegExp(source, 'u'), `Invalid string: expected ${expected}`);
}

/** Decimal arithmetic, because in binary 19.99 is no multiple of 0.01. */
export function multipleOf(step: number): z.core.$ZodCheck<number> {
  return z.refine<number>((value) => {
    const [dividend, divisor] = [decimal(value), decimal(step)];
    const scale = 10n ** BigInt(Math.abs(dividend.exponent - divisor.exponent));
    return dividend.exponent >= divisor.exponent
      ? (dividend.digits * scale) % divisor.digits === 0n
      : dividend.digits % (divisor.digits * scale) === 0n;
  }, `Invalid number: expected a multiple of ${step}`);
}

export function tuple(first: readonly z.ZodType[], rest: z.ZodType): z.ZodType {
  return arrayRule((items) => items.flatMap((item, index) => issuesOf(first[index] ?? rest, item, index)));
}

export function uniqueItems(): z.ZodType {
  return arrayRule((items) => {
    const seen = new Set<string>();
    const repeat = items.findIndex((item) => seen.size === seen.add(canonical(item)).size);
    return repeat < 0 ? [] : [problem('Duplicate item: expected each item only once', repeat)];
  });
}

export function contains(schema: z.ZodType, summary: string, { min = 1, max }: Range): z.ZodType {
  return arrayRule((items) =>
    countIssues(
      items.filter((item) => fits(schema, item)).length,
      { min, max },
      `items that match ${summary}`,
    ),
  );
}

export function object({ properties = {}, required = [], patterns = {}, rest }: ObjectRules): z.ZodType {
  const named = new Map(Object.entries(properties));
  const matchers = Object.entries(patterns).map(([source, schema]) => ({
    regex: new RegExp(source, 'u'),
    schema,
  }));
  return rule((value) => {
    if (!isObject(value)) return issuesOf(z.object({}), value);
    const missing = required.filter((key) => !Object.hasOwn(value, key)).map((key) => problem(MISSING, key));
    const unknown: string[] = [];
    const issues = Object.entries(value).flatMap(([key, member]) => {
      const matched = matchers.filter(({ regex }) => regex.test(key)).map(({ schema }) => schema);
      const schemas = [named.get(key) ?? [], matched].flat();
      if (schemas.length === 0 && rest === false) unknown.push(key);
      if (schemas.length === 0 && rest) schemas.push(rest);
      const found = schemas.flatMap((schema) => issuesOf(schema, member, key));
      return named.has(key) ? found : found.map(atMapKey);
    });
    if (unknown.length > 0) {
      const message = `Unrecognized keys: ${unknown.map(canonical).join(', ')}`;
      issues.push({ code: 'unrecognized_keys', keys: unknown, path: [], message });
    }
    return [...missing, ...issues];
  });
}

export function propertyNames(schema: z.ZodType): z.ZodType {
  return objectRule((members) =>
    Object.keys(members).flatMap((key) =>
      issuesOf(schema, key).map((issue) => atMapKey(problem(`Invalid property name. ${issue.message}`, key))),
    ),
  );
}

export function propertyCount(range: Range): z.ZodType {
  return objectRule((members) => countIssues(Object.keys(members).length, range, 'properties'));
}

export function dependent(key: string, schema: z.ZodType): z.ZodType {
  return objectRule((members) =>
    (Object.hasOwn(members, key) ? issuesOf(schema, members) : []).map((issue) => ({
      ...issue,
      message: `${issue.message} (because ${canonical(key)} is given)`,
    })),
  );
}

function rule(judge: (value: unknown) => Issue[]): z.ZodType {
  return z.unknown().check((payload) => {
    const issues = payload.value === undefined ? [problem(MISSING)] : judge(payload.value);
    for (const issue of issues)
      payload.issues.push({ ...issue, input: payload.value } as z.core.$ZodRawIssue);
  });
}

function arrayRule(judge: (items: readonly unknown[]) => Issue[]): z.ZodType {
  return rule((value) => (Array.isArray(value) ? judge(value) : []));
}

function objectRule(judge: (members: Members) => Issue[]): z.ZodType {
  return rule((value) => (isObject(value) ? judge(value) : []));
}

function fits(schema: z.ZodType, value: unknown): boolean {
  return schema.safeParse(value).success;
}

function issuesOf(schema: z.ZodType, value: unknown, ...path: (string | number)[]): Issue[] {
  const issues = schema.safeParse(value).error?.issues ?? [];
  return issues.map((issue) => ({ ...issue, path: [...path, ...issue.path] }));
}

function atMapKey(issue: Issue): Issue {
  return { ...issue, mapKeys: [...(issue.mapKeys ?? []), issue.path.length] };
}

function problem(message: string, ...path: (string | number)[]): Issue {
  return { code: 'custom', path, message };
}

function countIssues(count: number, { min = 0, max = Infinity }: Range, things: string): Issue[] {
  if (count < min) return [problem(`Too few ${things}: expected at least ${min}`)];
  return count > max ? [problem(`Too many ${things}: expected at most ${max}`)] : [];
}

function isWrongType(issue: Issue): issue is z.core.$ZodIssueInvalidType {
  return issue.code === 'invalid_type' && issue.path.length === 0;
}

function reasonOf(issues: readonly Issue[]): string {
  const text = issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join(', ');
  return text.length > MAX_REASON_LENGTH ? `${text.slice(0, MAX_REASON_LENGTH)}...` : text;
}

function typeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

function isObject(value: unknown): value is Members {
  return typeOf(value) === 'object';
}

/** The same text for equal values, whatever the order of their keys. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, member: unknown) =>
    isObject(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );
}

function decimal(value: number): { digits: bigint; exponent: number } {
  const [mantissa = '', exponent = ''] = value.toExponential().split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}
