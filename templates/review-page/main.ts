// The review view: shows the sheet that the server sent, and passes on what the person chooses.
import type { Act, Look, RowPage, Sheet } from '../runtime/review/sheet.js';
import { button, type Child, counted, element } from './dom.js';
import { act, connect, look, tellModel } from './host.js';
import { recordList } from './records.js';
import { historyOf, note, summaryOf } from './summary.js';

const POLL_MS = 700;
/** An older result is one that the host has kept, as when a chat is opened again. */
const FRESH_MS = 10_000;

const root = document.body.appendChild(element('main'));
const trouble = element('div');
let leftOut = new Set<number>();
let shown: Sheet | undefined;
/** The list that this view was opened for. */
let history: Sheet | undefined;
/** The change whose undo is on screen. */
let undoing: string | undefined;
let isBusy = false;

function fill(...children: Child[]): void {
  root.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

function complain(error: unknown): undefined {
  trouble.replaceChildren(note('final', error instanceof Error ? error.message : String(error)));
}

function sourceOf({ review, changeId }: Sheet): Look {
  return { review, change_id: changeId };
}

/** One thing at a time, and the keyboard goes on from the top of what it leads to. */
async function attend(work: () => Promise<void>): Promise<void> {
  if (isBusy) return;
  isBusy = true;
  root.setAttribute('aria-busy', 'true');
  trouble.replaceChildren();
  await work().catch(complain);
  isBusy = false;
  root.removeAttribute('aria-busy');
  root.querySelector('h1')?.focus({ preventScroll: true });
}

async function untilEnded(first: Sheet): Promise<Sheet> {
  let sheet = first;
  while (sheet.state === 'running') {
    show(sheet);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    // The change goes on at the server, whatever becomes of one request.
    sheet = await look(sourceOf(sheet)).catch((error: unknown) => complain(error) ?? sheet);
  }
  trouble.replaceChildren();
  return sheet;
}

function choose(choice: Act): void {
  void attend(async () => {
    if (choice.action === 'undo') undoing = choice.change_id;
    const sheet = await untilEnded(await act(choice));
    const from = undoing;
    if (sheet.state !== 'question') undoing = undefined;
    if (sheet.told) void tellModel(sheet.told, from === undefined);
    if (sheet.state !== 'closed' || from === undefined) return show(sheet);
    // An undo that came to nothing leaves its change as it was.
    const why = sheet.problems ?? (choice.action === 'decline' ? [] : sheet.headline.map(({ text }) => text));
    show({ ...(await look({ change_id: from })), notice: ['Nothing was undone.', ...why].join(' ') });
  });
}

function answersOf(sheet: Sheet, review: string, key: string): { children: Child[]; update(): void } {
  const isGrave = sheet.outlook?.isFinal === true;
  const approve = button('Approve', isGrave ? 'danger' : 'primary', () =>
    choose({ action: 'approve', review, key, leave_out: [...leftOut] }),
  );
  const tally = element('span', { class: 'hint', role: 'status' });
  const update = (): void => {
    tally.textContent = leftOut.size > 0 ? `${counted(leftOut.size, 'record')} left out` : '';
    approve.disabled = leftOut.size === sheet.total;
  };
  update();
  return {
    children: [tally, button('Decline', '', () => choose({ action: 'decline', review, key })), approve],
    update,
  };
}

function actionsOf({ state, review, changeId, wayBack }: Sheet): Child[] {
  const list = history;
  return [
    list && state === 'done' && button('All changes', 'quiet', () => void attend(async () => show(list))),
    state === 'running' &&
      review !== undefined &&
      button('Stop', '', () => void act({ action: 'stop', review }).catch(complain)),
    wayBack &&
      changeId !== undefined &&
      button(wayBack, '', () => choose({ action: 'undo', change_id: changeId })),
  ];
}

function show(sheet: Sheet): void {
  const { review, key, page, changes } = sheet;
  const bar = shown?.state === 'running' && sheet.state === 'running' ? root.querySelector('progress') : null;
  if (key !== shown?.key) leftOut = new Set(sheet.leftOut);
  shown = sheet;
  // Drawing it all again would take the focus from Stop.
  if (bar)
    return void Object.assign(
      bar,
      sheet.progress && { max: sheet.progress.total, value: sheet.progress.done },
    );

  const answers = review !== undefined && key !== undefined ? answersOf(sheet, review, key) : undefined;
  const ticks = answers && sheet.canLeaveOut ? { leftOut, onChange: answers.update } : undefined;
  const load = async (wanted: Look): Promise<RowPage | undefined> => {
    const now = await look({ ...sourceOf(sheet), ...wanted }).catch(complain);
    if (now && now.state === sheet.state && now.key === key) return now.page;
    if (now && shown === sheet) show(now);
    return undefined;
  };
  const open = (change_id: string): void => void attend(async () => show(await look({ change_id })));
  const actions = (answers?.children ?? actionsOf(sheet)).filter(Boolean);
  fill(
    ...summaryOf(sheet),
    page && sheet.total > 0 && recordList({ ...sheet, page }, ticks, load),
    changes && changes.length > 0 && historyOf(changes, open),
    trouble,
    actions.length > 0 && element('footer', {}, ...actions),
  );
}

async function begin(sheet: Sheet): Promise<void> {
  if (sheet.state === 'history') history = sheet;
  show(sheet);
  const canMoveOn = sheet.state === 'question' || sheet.changeId !== undefined;
  if (!canMoveOn || Math.abs(Date.now() - sheet.made) < FRESH_MS) return;
  const now = await untilEnded(await look(sourceOf(sheet)));
  if (now.key === undefined || now.key !== sheet.key)
    show({ ...now, problems: now.problems ?? sheet.problems });
}

function say(text: string): void {
  fill(element('p', { class: 'hint', role: 'status' }, text));
}

say('Waiting for the server\u2026');
connect({
  onResult(sheet, error) {
    if (sheet) begin(sheet).catch(complain);
    else if (error === undefined) say('There is nothing to review here. The chat has the result.');
    else fill(note('warning', error));
  },
  onCancelled: () => say('The call was cancelled.'),
}).catch(() => say('This view could not reach its host. Answer in the chat.'));
