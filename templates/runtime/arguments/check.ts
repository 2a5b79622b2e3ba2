import * as z from 'zod';
import { en } from 'zod/locales';
// Reached as `z.core`, it would pull all of zod's translations into the bundle.
import { toDotPath } from 'zod/v4/core';
import type { JsonObject, ToolListing } from '../contract.js';
import { ToolError } from '../errors.js';
import { fieldOf } from '../paths.js';
import { type Argument, CONFIRM_ARGUMENT, type Tool } from '../tool.js';
import { shownName } from '../words.js';
import { withoutRefusedBlanks } from './blanks.js';
import { coerce, withoutBigints } from './coerce.js';
import { otherFields, unknownNameProblems } from './names.js';

const MOST_PROBLEMS = 8;

// A bundle drops the call with which zod installs its own messages.
z.config(en());

function refusal(tool: string, problems: string[]): ToolError {
  const more = problems.length > MOST_PROBLEMS ? [`... and ${problems.length - MOST_PROBLEMS} more.`] : [];
  const lines = [
    `Bad arguments for ${tool}; nothing was sent.`,
    ...problems.slice(0, MOST_PROBLEMS),
    ...more,
  ];
  return new ToolError('invalid-input', lines.join('\n'));
}

/** Whether a value that the schema refuses may pass all the same. */
export type Exemption = (value: unknown, path: PropertyKey[]) => boolean;

/** Gives the caller's own values, coerced. zod only judges them, so no default of the spec slips in. */
export function checkArguments(
  listing: ToolListing,
  input: z.ZodType,
  given: JsonObject,
  open?: Tool['open'],
  isExempt?: Exemption,
): JsonObject {
  const unknown = unknownNameProblems(listing, given, open);
  if (unknown.length > 0) throw refusal(listing.name, unknown);
  const broken = halvesIn(given, []);
  if (broken.length > 0) throw refusal(listing.name, broken);
  const judge = (args: JsonObject): z.core.$ZodIssue[] =>
    issuesOf(listing, input, withoutBigints(args) as JsonObject).filter(
      ({ path }) =>
        !isExempt?.(
          path.reduce((value: unknown, key) => Object(value)[key], args),
          path,
        ),
    );
  if (judge(given).length === 0) return given;
  // In a union, text that one branch takes as it is must not become another branch's number.
  const asWritten = withoutRefusedBlanks(given, judge);
  if (judge(asWritten).length === 0) return asWritten;
  const args = withoutRefusedBlanks(coerce(given, listing.inputSchema) as JsonObject, judge);
  const issues = judge(args);
  if (issues.length === 0) return args;
  throw refusal(
    listing.name,
    issues.map(({ path, message }) => `${toDotPath(path)}: ${message}`),
  );
}

/** The listing says which arguments must be given, since a setting may stand in for one that zod asks for. */
function issuesOf({ inputSchema }: ToolListing, input: z.ZodType, args: JsonObject): z.core.$ZodIssue[] {
  const required = (inputSchema.required ?? []) as unknown[];
  const { error } = input.safeParse(args, { error: wording });
  return (error?.issues ?? []).filter(
    ({ path: [name] }) => name === undefined || Object.hasOwn(args, name) || required.includes(name),
  );
}

/** Half a pair cannot be written as UTF-8, so an app would store another character than it was sent. */
function halvesIn(value: unknown, path: (string | number)[]): string[] {
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value).flatMap(([key, child]) => [
      ...halvesIn(key, path),
      ...halvesIn(child, [...path, Array.isArray(value) ? Number(key) : key]),
    ]);
  }
  const half = typeof value === 'string' && /\p{Surrogate}/u.exec(value);
  if (!half) return [];
  return [
    `${toDotPath(path)}: has half of a surrogate pair, ${JSON.stringify(half[0])}. Send the whole character, or remove it.`,
  ];
}

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (
    issue.code === 'invalid_value' &&
    issue.path?.join() === CONFIRM_ARGUMENT &&
    issue.values.join() === 'true'
  ) {
    return 'leave it out for a preview; only the boolean true carries the write out';
  }
  if (issue.input === undefined) return 'required';
  const rounded = Number.isInteger(issue.input) && !Number.isSafeInteger(issue.input);
  return rounded ? 'too large for a JSON number; send its digits as a string' : undefined;
}

export function argumentsOf(tool: Tool): [string, Argument][] {
  return Object.entries(tool.arguments ?? {}).map(([name, argument]) => [
    name,
    typeof argument === 'string' ? { to: argument } : argument,
  ]);
}

/** Applies the rules that the tool's schema does not state, and its defaults. */
export function completeArguments(name: string, tool: Tool, args: JsonObject): JsonObject {
  const isGiven = (argument: string): boolean => fieldOf(args, argument) !== undefined;
  const { atLeastOne, atMostOne = [], together } = tool;
  const problems: string[] = [];
  if (atLeastOne && !atLeastOne.some(isGiven))
    problems.push(
      `Give at least one of: ${atLeastOne.join(', ')}. A null or "" counts only where it is allowed.`,
    );
  if (atMostOne.filter(isGiven).length > 1) problems.push(`Give only one of: ${atMostOne.join(', ')}.`);
  const inBody = together?.any.find(isGiven) ?? otherFields(tool, args)[0]?.[0];
  if (together && inBody !== undefined && !together.needs.every(isGiven)) {
    problems.push(`With ${shownName(inBody)}, also give: ${together.needs.join(', ')}.`);
  }
  const completed = new Map(Object.entries(args));
  for (const [argument, { default: fallback, listOf }] of argumentsOf(tool)) {
    if (!isGiven(argument) && fallback !== undefined) completed.set(argument, structuredClone(fallback));
    const text = completed.get(argument);
    if (!listOf || typeof text !== 'string') continue;
    const words = [
      ...new Set(
        text
          .toLowerCase()
          .split(/[\s,]+/)
          .filter(Boolean),
      ),
    ];
    const found = words.map((word) => listOf.find((allowed) => allowed.toLowerCase() === word));
    const wrong = words.length === 0 ? '' : words[found.indexOf(undefined)];
    if (wrong === undefined) completed.set(argument, found.join(','));
    else
      problems.push(`${argument}: ${JSON.stringify(wrong.slice(0, 80))} is not one of ${listOf.join(', ')}.`);
  }
  if (problems.length > 0) throw refusal(name, problems);
  return Object.fromEntries(completed);
}
