// What stands above the records: what will happen or has, the warnings, and the way back.
import type { Listed, Piece, Sheet } from '../runtime/review/sheet.js';
import { type Child, counted, element, pieceOf, timeText } from './dom.js';

const STATES: Record<Sheet['state'], string> = {
  question: 'Waiting for you',
  preview: 'Preview only',
  running: 'In progress',
  done: 'Done',
  closed: 'Closed',
  history: 'History',
};

function stateOf({ state, standing, isUnsure, problems = [] }: Sheet): string {
  if (state !== 'done') return STATES[state];
  if (standing === 'undone') return 'Undone';
  if (standing === 'partly undone') return 'Partly undone';
  if (isUnsure) return 'Outcome unknown';
  return problems.length > 0 ? 'Done in part' : STATES.done;
}

function lineOf([first, ...rest]: Piece[]): HTMLElement {
  const text = first?.text.replace(/^(?:- | +)/, '') ?? '';
  return element('li', {}, ...[{ ...first, text }, ...rest].map(pieceOf));
}

export function note(look: 'warning' | 'final' | 'info', text: string): HTMLElement {
  return element('p', { class: `note ${look}`, ...(look === 'final' && { role: 'alert' }) }, text);
}

export function summaryOf(sheet: Sheet): Child[] {
  const {
    app,
    headline,
    lead = [],
    steps = [],
    stepsRepeatRows,
    notice,
    warnings,
    problems = [],
    outlook,
    progress,
  } = sheet;
  const lines = steps.length > 0 && element('ul', { class: 'steps' }, ...steps.map(lineOf));
  const isTroubled = sheet.state === 'done' && (sheet.isUnsure || problems.length > 0);
  const bar = progress ? { value: String(progress.done), max: String(progress.total) } : undefined;
  return [
    element(
      'header',
      {},
      element('span', {}, app),
      element(
        'span',
        { class: `state ${isTroubled ? 'troubled' : sheet.state}`, role: 'status' },
        stateOf(sheet),
      ),
    ),
    element('h1', { tabindex: '-1' }, ...headline.map(pieceOf)),
    lead.length > 0 && element('p', { class: 'lead' }, ...lead.map(pieceOf)),
    lines && stepsRepeatRows ? element('details', {}, element('summary', {}, 'Steps'), lines) : lines,
    notice !== undefined && note('info', notice),
    ...problems.map((problem) => note('final', problem)),
    ...warnings.map((warning) => note('warning', warning)),
    outlook &&
      (outlook.isFinal ? note('final', outlook.text) : element('p', { class: 'outlook' }, outlook.text)),
    sheet.state === 'running' && element('progress', { 'aria-label': 'Progress', ...bar }),
  ];
}

export function historyOf(changes: Listed[], open: (changeId: string) => void): HTMLElement {
  const entryOf = ({ changeId, time, summary, names, records, state }: Listed): HTMLElement => {
    const about = [time && timeText(time), counted(records, 'record'), state]
      .filter(Boolean)
      .join(' \u00b7 ');
    const link = element(
      'button',
      { type: 'button', class: 'entry' },
      element('span', { class: 'lead' }, ...summary.map(pieceOf)),
      names.length > 0 &&
        element('span', { class: 'lead' }, ...names.flatMap((name) => [element('bdi', {}, name), ' '])),
      element('span', { class: 'hint' }, about),
    );
    link.addEventListener('click', () => open(changeId));
    return element('li', {}, link);
  };
  return element('ul', { class: 'records', 'aria-label': 'Changes' }, ...changes.map(entryOf));
}
