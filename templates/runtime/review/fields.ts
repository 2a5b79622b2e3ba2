// A record's fields before and after, in the form in which a person compares them.
import { diffWordsWithSpace } from 'diff';
import type { Described } from '../journal/format.js';
import { isRecord, stringifyJson } from '../json.js';
import type { RecordKind } from '../operation.js';
import { fieldOf } from '../paths.js';
import type { ShownHunk } from '../text-diff.js';
import { capitalised, oneLine, shortened } from '../words.js';
import type { Field, Piece } from './sheet.js';

const LONGEST_VALUE = 600;
const MOST_FIELDS = 60;
const MOST_ITEMS = 100;
const NAMING_FIELDS = ['name', 'title', 'label', 'login', 'username'];
const TIME_FIELD = /time|date|due|completed|_at$/i;
/** From 1973 to 2286. A count or a size in such a field is not that large. */
const MILLISECONDS = { least: 1e11, most: 1e13 };

export interface FieldContext {
  kind: RecordKind | undefined;
  /** For a field that holds the id of another record: that kind's noun, and the name for an id. */
  referenceIn(field: string): { noun: string; nameOf(id: unknown): string | undefined } | undefined;
}

/** Lines stay, but nothing that hides text or turns it around. */
function plainText(text: string): string {
  return text.split(/\r?\n/).map(oneLine).join('\n');
}

function labelOf(field: string): string {
  return capitalised(
    oneLine(
      field
        .replace(/(?<=[a-z])[A-Z]/g, ' $&')
        .replaceAll('_', ' ')
        .toLowerCase(),
    ),
  );
}

function isBlank(value: unknown): boolean {
  if (Array.isArray(value) || isRecord(value)) return Object.values(value).every(isBlank);
  return value === undefined || value === null || value === '';
}

/** Another record inside this one stands as its name. */
function textOf(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  const name = NAMING_FIELDS.map((field) => fieldOf(value, field)).find((text) => typeof text === 'string');
  const parts = (record: object): string =>
    Object.entries(record)
      .flatMap(([key, child]) => (isBlank(child) ? [] : `${key}: ${textOf(child)}`))
      .join(', ');
  const text =
    typeof value === 'string' ? value : isRecord(value) ? name || parts(value) : stringifyJson(value);
  return plainText(shortened(text, LONGEST_VALUE));
}

/** As JSON, with each character that cannot be seen spelled out. */
function exactly(value: unknown): string {
  const spelled = (character: string): string =>
    `\\u${character.codePointAt(0)?.toString(16).padStart(4, '0')}`;
  return textOf(stringifyJson(value).replace(/\p{Cf}/gu, spelled));
}

function listOf(label: string, before: unknown[], after: unknown[], isEdit: boolean): Field {
  const [old, fresh] = [new Set(before.map(textOf)), new Set(after.map(textOf))];
  const roleOf = (text: string): Piece['is'] =>
    !isEdit || old.has(text) === fresh.has(text) ? undefined : old.has(text) ? 'removed' : 'added';
  const all = [...new Set([...old, ...fresh])].map((text) => ({ text, is: roleOf(text) }));
  if (all.length <= MOST_ITEMS) return { label, form: 'list', pieces: all };
  const first = all.sort((a, b) => Number(!a.is) - Number(!b.is)).slice(0, MOST_ITEMS);
  return { label, form: 'list', pieces: [...first, { text: `and ${all.length - MOST_ITEMS} more` }] };
}

function fieldFor(name: string, { before, after, effect }: Described, context: FieldContext): Field {
  const [old, fresh] = [fieldOf(before, name), fieldOf(after, name)];
  const reference = context.referenceIn(name);
  const label = reference ? capitalised(reference.noun) : labelOf(name);
  const isEdit = effect === 'update';
  if (name === context.kind?.trash && isEdit)
    return {
      label: 'In the trash',
      form: 'value',
      pieces: [
        { text: textOf(!fresh), is: 'removed' },
        { text: textOf(Boolean(fresh)), is: 'added' },
      ],
    };
  const piecesOf = (show: (value: unknown) => string): Piece[] => {
    const pieceOf = (value: unknown, is: Piece['is']): Piece => {
      const { least, most } = MILLISECONDS;
      const isTime = typeof value === 'number' && value > least && value < most && TIME_FIELD.test(name);
      return { text: isBlank(value) ? '' : show(value), is, time: isTime ? value : undefined };
    };
    if (!isEdit) return [pieceOf(fresh ?? old, undefined)];
    return [...(old === undefined ? [] : [pieceOf(old, 'removed')]), pieceOf(fresh, 'added')];
  };
  const named = (value: unknown): unknown => reference?.nameOf(value) ?? value;
  const isList =
    [old, fresh].some(Array.isArray) && [old, fresh].every((value) => Array.isArray(value) || isBlank(value));
  const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value.map(named) : []);
  const list = listOf(label, itemsOf(old), itemsOf(fresh), isEdit);
  const pieces = piecesOf((value) => textOf(named(value)));
  const hidesChange =
    isEdit && (isList ? !list.pieces.some(({ is }) => is) : pieces[0]?.text === pieces[1]?.text);
  // Two values of one name, or one list in another order, must not look the same.
  if (hidesChange) return { label, form: 'value', pieces: piecesOf((value) => exactly(value)) };
  return isList ? list : { label, form: 'value', pieces };
}

function hunkOf(name: string, { line, removed, added }: ShownHunk): Field {
  const label = `${labelOf(name)}, line ${line}`;
  if (removed === undefined && added === undefined)
    return {
      label,
      form: 'value',
      pieces: [{ text: 'There are more changes from here on, which are not shown.' }],
    };
  const blank = { text: '(an empty line)', is: removed === undefined ? 'added' : 'removed' } as const;
  const pieces = diffWordsWithSpace(plainText(removed ?? ''), plainText(added ?? '')).map(
    (part): Piece => ({ text: part.value, is: part.added ? 'added' : part.removed ? 'removed' : undefined }),
  );
  return { label, form: 'text', pieces: pieces.length > 0 ? pieces : [blank] };
}

export function fieldsOf(record: Described, context: FieldContext): Field[] {
  const { before = {}, after = {}, diffs = {}, effect } = record;
  const { id, name: naming = [] } = context.kind ?? {};
  const isTelling = (name: string): boolean => {
    const value = fieldOf(after, name) ?? fieldOf(before, name);
    // An empty value may well be sent over one that was not read.
    if (effect === 'update')
      return !(name in before && [before, after].every((side) => isBlank(fieldOf(side, name))));
    const isTheName = naming.includes(name) && value === record.name;
    return !isBlank(value) && value !== 0 && value !== false && name !== id && !isTheName;
  };
  const names = [...new Set([...Object.keys(after), ...Object.keys(before)])].filter(isTelling);
  const hunks = Object.entries(diffs).flatMap(([name, own]) => own.map((hunk) => [name, hunk] as const));
  const fields = [
    ...names.slice(0, MOST_FIELDS).map((name) => fieldFor(name, record, context)),
    ...hunks.slice(0, MOST_FIELDS).map(([name, hunk]) => hunkOf(name, hunk)),
  ];
  const more = names.length + hunks.length - fields.length;
  const rest: Field = { label: 'Not shown', form: 'value', pieces: [{ text: `${more} more` }] };
  return more > 0 ? [...fields, rest] : fields;
}
