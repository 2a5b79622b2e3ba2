// One record: its name, what happens to it, and its fields before and after.
import type { Field, Piece, Row } from '../runtime/review/sheet.js';
import { type Child, element, pieceOf } from './dom.js';

const PLANNED = { create: 'Add', update: 'Change', delete: 'Delete' };
const DONE = { create: 'Added', update: 'Changed', delete: 'Deleted' };
const STATES = { undone: 'Undone', unknown: 'Outcome unknown' };
const LONGEST_ID = 8;

/** For a change from which records can be left out. */
export interface Ticks {
  leftOut: Set<number>;
  onChange(): void;
}

function shownValue(piece: Piece): HTMLElement {
  if (piece.text !== '') return pieceOf(piece);
  return element('span', { class: 'blank' }, 'empty');
}

function fieldOf({ label, form, pieces }: Field): HTMLElement[] {
  const arrow = (): Child[] => [
    element('span', { class: 'arrow', role: 'img', 'aria-label': 'becomes' }, ' \u2192 '),
  ];
  const shown =
    form === 'value'
      ? pieces.flatMap((piece, at) => [...(at > 0 ? arrow() : []), shownValue(piece)])
      : pieces.map(pieceOf);
  return [element('dt', {}, label), element('dd', { class: form }, ...shown)];
}

function tickOf(
  { index, canLeaveOut }: Row,
  item: HTMLElement,
  { leftOut, onChange }: Ticks,
): HTMLInputElement {
  const box = element('input', { type: 'checkbox' });
  box.checked = !leftOut.has(index);
  box.disabled = !canLeaveOut;
  item.classList.toggle('out', !box.checked);
  box.addEventListener('change', () => {
    leftOut[box.checked ? 'delete' : 'add'](index);
    item.classList.toggle('out', !box.checked);
    onChange();
  });
  return box;
}

export function rowOf(row: Row, isDone: boolean, ticks: Ticks | undefined): HTMLElement {
  const { kind, id, name, effect, fields, details, cannotUndo, state } = row;
  const item = element('li', { class: 'record' });
  // Two records may have one name.
  const which =
    id === undefined
      ? kind
      : `${kind} ${name === undefined ? id : id.slice(0, /^\d+$/.test(id) ? undefined : LONGEST_ID)}`;
  const list = fields.length > 0 && element('dl', {}, ...fields.flatMap(fieldOf));
  const body: Child[] = [
    cannotUndo !== undefined && element('p', { class: 'final' }, `Cannot be undone. ${cannotUndo}`),
    ...details.map((detail) => element('p', { class: 'lead' }, ...detail.map(pieceOf))),
    list && effect === 'delete' ? element('details', {}, element('summary', {}, 'Its fields'), list) : list,
    ticks &&
      !row.canLeaveOut &&
      element('p', { class: 'hint' }, 'Cannot be left out: others may depend on it.'),
  ];
  item.append(
    element(
      ticks ? 'label' : 'div',
      { class: 'head' },
      ticks && tickOf(row, item, ticks),
      element('span', { class: `badge ${effect}` }, (isDone ? DONE : PLANNED)[effect]),
      element(
        'span',
        { class: 'title' },
        name !== undefined && element('bdi', {}, name),
        ' ',
        element('span', { class: 'hint' }, which),
      ),
      state && element('span', { class: 'badge' }, STATES[state]),
    ),
    element('div', { class: ticks ? 'body ticked' : 'body' }, ...body),
  );
  return item;
}
