// The list of a change's records. It holds one page, and asks the server for another.
import type { Look, RowPage, Sheet } from '../runtime/review/sheet.js';
import { button, counted, element } from './dom.js';
import { rowOf, type Ticks } from './row.js';

const TYPING_MS = 200;
/** Fewer are all in sight. */
const SEARCHED_FROM = 8;

/** `load` gives nothing when the page cannot be had, and has then said why. */
export function recordList(
  { page: first, total, state }: Sheet & { page: RowPage },
  ticks: Ticks | undefined,
  load: (look: Look) => Promise<RowPage | undefined>,
): HTMLElement {
  const list = element('ul', { class: 'records', tabindex: '0', 'aria-label': 'Records' });
  const place = element('span', { class: 'hint', role: 'status' });
  const search = element('input', {
    type: 'search',
    maxlength: '200',
    placeholder: 'Find a record',
    'aria-label': 'Find a record',
  });
  /** Pages differ in length, so going back needs where each began. */
  let starts = [0];
  let page = first;
  let asked = 0;
  let typing: number | undefined;

  const open = async (wanted: number[]): Promise<void> => {
    const turn = ++asked;
    const found = await load({ from: wanted.at(-1), find: search.value });
    if (!found || turn !== asked) return;
    [starts, page] = [wanted, found];
    show();
  };
  const end = (): number => page.from + page.rows.length;
  // A button that is disabled would drop the keyboard's focus.
  const previous = button('Previous', 'quiet', () => starts.length > 1 && void open(starts.slice(0, -1)));
  const next = button('Next', 'quiet', () => end() < page.matches && void open([...starts, end()]));
  const show = (): void => {
    list.replaceChildren(...page.rows.map((row) => rowOf(row, state === 'done', ticks)));
    list.scrollTop = 0;
    list.hidden = page.rows.length === 0;
    const isWhole = page.rows.length === page.matches;
    const amount = counted(page.matches, 'record');
    place.textContent = isWhole
      ? amount
      : `${(page.from + 1).toLocaleString()}\u2013${end().toLocaleString()} of ${amount}`;
    previous.hidden = next.hidden = isWhole;
    previous.setAttribute('aria-disabled', String(starts.length === 1));
    next.setAttribute('aria-disabled', String(end() >= page.matches));
  };
  search.addEventListener('input', () => {
    clearTimeout(typing);
    typing = setTimeout(() => void open([0]), TYPING_MS);
  });
  show();
  const hasBar = total >= SEARCHED_FROM || first.rows.length < total;
  return element(
    'section',
    {},
    hasBar &&
      element('div', { class: 'bar' }, search, place, element('span', { class: 'pager' }, previous, next)),
    list,
  );
}
