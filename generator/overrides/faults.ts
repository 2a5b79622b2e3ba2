// Puts what zod found wrong with an override file into a person's words.
import type * as z from 'zod';
import { closeName, suggestion } from '../at.js';
import { isObject, valueAt } from '../load/pointer.js';
import type { Pointer } from '../source.js';
import { operationFile, output, tool } from './operation-file.js';
import { serverFile } from './server-file.js';

type Issue = z.core.$ZodIssue;

export interface Fault {
  pointer: Pointer;
  code: 'unknown-key' | 'missing-key' | 'invalid-value';
  message: string;
  hint: string;
}

const KINDS: Record<string, string> = {
  string: 'text',
  boolean: 'true or false',
  number: 'a number',
  int: 'a whole number',
  array: 'a list',
  tuple: 'a list',
  object: 'a map',
  record: 'a map',
};

/** For the keys whose form people tend to guess. */
const FORMS = new Map([
  ['confirm', '{ message: "Delete note {path.id}?" }, or false'],
  ['when', '{ changes: url }'],
  ['merge', '{ keep: [name, url], skip: [id] }'],
  ['guard', '{ fetchedUrl: body.url } or { version: updated_at }'],
  ['undo', '{ restore: true }, { inverse: <operation>, with: ... } or { none: <the reason> }'],
  ['handler', 'true, or { uses: [<operations>] }'],
  ['exclude', '{ <operation>: <the reason> }'],
  ['package', '{ name: notes-mcp, version: 1.2.0 }'],
  ['tools', '{ <tool name>: { description: ... } }'],
  ['input', '{ note_id: path.id }'],
  ['synonyms', "{ <the API's word>: [<other words for it>] }"],
  ['redact', '{ <schema>: [<the fields that may leave>] }'],
]);

const HOMES: [shape: object, where: string][] = [
  [tool.shape, 'under a tool\'s name, in "tools"'],
  [operationFile.shape, "at the top level of an operation's file"],
  [output.shape, 'under a tool\'s "output"'],
  [operationFile.shape.guard.unwrap().shape, 'under "guard"'],
  [operationFile.shape.merge.unwrap().shape, 'under "merge"'],
  [serverFile.shape, 'at the top level of server.yaml'],
];

export function faultsIn(issues: readonly Issue[], root: unknown): Fault[] {
  const faults = issues.flatMap((issue) => faultsOf(issue, [], root));
  // A misspelt key is one mistake, not an unknown key and a missing one.
  const isMisspelt = ({ pointer }: Fault): boolean =>
    faults.some(
      (other) =>
        other.code === 'unknown-key' &&
        String(other.pointer.slice(0, -1)) === String(pointer.slice(0, -1)) &&
        other.hint.includes(`"${pointer.at(-1)}"`),
    );
  return faults.filter((fault) => fault.code !== 'missing-key' || !isMisspelt(fault));
}

function faultsOf(issue: Issue, outer: Pointer, root: unknown): Fault[] {
  const pointer = [...outer, ...(issue.path as Pointer)];
  const found = valueAt(root, pointer);
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      pointer: [...pointer, key],
      code: 'unknown-key',
      message: `There is no key ${JSON.stringify(key)} here.`,
      hint: keyHint(key, valueAt(found, [key]), issue.message.split(' ')),
    }));
  }
  const meant = issue.code === 'invalid_union' && issue.errors.find((branch) => !branch.some(isWrongKind));
  if (meant) return meant.flatMap((inner) => faultsOf(inner, pointer, root));

  const key = pointer.findLast((step) => typeof step === 'string');
  const subject = key === undefined ? 'The file' : JSON.stringify(key);
  const expected = [...new Set(expectations(issue))].join(' or ');
  if (found === undefined) {
    return [
      { pointer, code: 'missing-key', message: `${subject} is missing.`, hint: `Add it, as ${expected}.` },
    ];
  }
  const isItem = typeof pointer.at(-1) === 'number';
  const message = `${isItem ? `An item of ${subject}` : subject} must be ${expected}, but is ${described(found)}.`;
  return [
    { pointer, code: 'invalid-value', message, hint: valueHint(issue, isItem ? '' : key, found, expected) },
  ];
}

function isWrongKind(issue: Issue): boolean {
  if (issue.path.length > 0) return false;
  if (issue.code === 'invalid_union') return issue.errors.every((branch) => branch.some(isWrongKind));
  return issue.code === 'invalid_type' || issue.code === 'invalid_value';
}

function choicesOf(issue: Issue): unknown[] {
  if (issue.code === 'invalid_value') return issue.values;
  if (issue.code !== 'invalid_union') return [];
  return 'options' in issue && Array.isArray(issue.options)
    ? issue.options
    : issue.errors.flat().flatMap(choicesOf);
}

function expectations(issue: Issue): string[] {
  if (issue.code === 'invalid_type') return [KINDS[issue.expected] ?? issue.expected];
  if (issue.code === 'invalid_union' && issue.errors.length > 0)
    return issue.errors.flat().flatMap(expectations);
  if (issue.code === 'too_small' || issue.code === 'too_big') {
    if (issue.origin === 'string') return ['text'];
    if (issue.origin === 'array')
      return [issue.code === 'too_big' ? 'a list of one item' : 'a list with an item'];
    if (issue.code === 'too_big') return [`at most ${issue.maximum}`];
    return [`${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`];
  }
  const choices = choicesOf(issue).map((choice) => JSON.stringify(choice));
  if (choices.length === 0) return [issue.message];
  return [choices.length > 2 ? `one of ${choices.join(', ')}` : choices.join(' or ')];
}

function described(value: unknown): string {
  if (value === null || value === '') return 'empty';
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  if (isObject(value)) return 'a map';
  return typeof value === 'string'
    ? JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value)
    : String(value);
}

function valueHint(issue: Issue, key: string | undefined, found: unknown, expected: string): string {
  const choices = choicesOf(issue).filter((choice) => typeof choice === 'string');
  const guess = typeof found === 'string' && closeName(found, choices);
  if (guess) return `Did you mean "${guess}"?`;
  if (key === undefined) return 'Write it as lines of "key: value".';
  if (FORMS.has(key)) return `Write it as ${FORMS.get(key)}.`;
  if (found === null)
    return 'Give it a value, or remove it. Indent what belongs to it, and quote text that starts with "#".';
  if (expected === 'a list') return 'Write it in brackets, as in [a, b].';
  if (expected === 'text' && found !== '') return 'Put quotes around it.';
  if (typeof found === 'string' && /^(?:true|false|-?[\d.]+)$/.test(found) && issue.code === 'invalid_type')
    return 'Remove the quotes.';
  return 'Correct it, or remove it. docs/overrides.md shows its forms.';
}

function keyHint(key: string, value: unknown, known: string[]): string {
  const home = HOMES.find(([shape]) => Object.hasOwn(shape, key));
  if (home) return `It belongs ${home[1]}. Check its indentation.`;
  if (value !== null || closeName(key, known)) return suggestion(key, known);
  return 'Inside { }, put quotes around text that holds a comma, and a space after each colon.';
}
