// Stands in for the page, for tests of what the server does with its calls.
import { expect } from 'vitest';
import { ACT_TOOL, LOOK_TOOL, SHEET_KEY } from '../../templates/runtime/review/sheet.js';
import { type Session, textOf } from '../support/client.js';
import { eventually } from '../support/gated-app.js';

export const sheetIn = (result) => result._meta?.[SHEET_KEY];
export const textIn = (pieces) => pieces.map(({ text }) => text).join('');

async function ask(session: Session, tool: string, args) {
  const result = await session.call(tool, args);
  if (result.isError) throw new Error(textOf(result));
  return sheetIn(result);
}

export const look = (session: Session, args) => ask(session, LOOK_TOOL, args);

/** Gives the sheet as it stands once the work has ended. */
export async function act(session: Session, args) {
  let sheet = await ask(session, ACT_TOOL, args);
  await eventually(async () => {
    if (sheet.state === 'running') sheet = await look(session, { review: sheet.review });
    expect(sheet.state).not.toBe('running');
  });
  return sheet;
}

export function approve(session: Session, { review, key, page }, leftOut: string[] = []) {
  const leave_out = leftOut.map((wanted) => page.rows.find(({ name }) => name === wanted).index);
  return act(session, { action: 'approve', review, key, leave_out });
}

export const decline = (session: Session, { review, key }) =>
  act(session, { action: 'decline', review, key });
export const undo = (session: Session, { changeId }) => act(session, { action: 'undo', change_id: changeId });

/** Makes a call as the model, and gives the sheet that the view gets. */
export async function shown(session: Session, tool: string, args = {}) {
  const result = await session.call(tool, args);
  expect(sheetIn(result), textOf(result)).toBeDefined();
  return sheetIn(result);
}

export const freeIn = ({ page }) =>
  page.rows.flatMap(({ name, id, canLeaveOut }) => (canLeaveOut ? (name ?? id) : [])).sort();
