// What a job costs a model and a person: with the classic tools, and as one batch or script.
import { isDeepStrictEqual } from 'node:util';
import { count } from '../../templates/runtime/words.js';
import type { Figure } from '../figures.js';
import { metered } from '../meter.js';
import { withApp } from '../stand-ins.js';
import { type Launch, StdioServer } from '../stdio-server.js';
import { Assistant, type Chore, type Library } from './assistant.js';
import { bookmarks } from './bookmarks.js';
import { notes } from './notes.js';

const TIMES_FEWER_BYTES = 20;

interface Cost {
  assistant: Assistant;
  requests: number;
  answer: unknown;
  /** What the app holds afterwards, if that differs from before. */
  changed?: unknown;
}

export function costOf(launch: Launch, urlSetting: string, way: Chore['classic']): Promise<Cost> {
  return metered(launch, urlSetting, (through, traffic) =>
    StdioServer.use({ ...through, hasDialogs: true }, async (server) => {
      const assistant = new Assistant(server);
      const answer = await way(assistant);
      return { assistant, answer, requests: traffic.requests.length };
    }),
  );
}

export function compared(title: string, composed: Cost, classic: Cost, baselineName: string): Figure {
  const [ours, theirs] = [composed, classic].map(({ answer, changed }) => answer ?? changed);
  if (ours === undefined || !isDeepStrictEqual(ours, theirs))
    throw new Error(`"${title}" did nothing, or came out differently in the two ways.`);
  const answerBytes = Buffer.byteLength(JSON.stringify(composed.answer) ?? '');
  const besides = ({ assistant: { calls, dialogs }, requests }: Cost): string =>
    [count(calls, 'call'), count(dialogs, 'dialog'), count(requests, 'request')].join(', ');
  const { calls, choosingCalls } = composed.assistant;
  return {
    measure: title,
    unit: 'bytes',
    ours: [composed.assistant.bytes - answerBytes],
    baseline: [classic.assistant.bytes - answerBytes],
    baselineName,
    besides: {
      ours: besides(composed),
      baseline: besides(classic),
      isMet: calls - choosingCalls === 1 && choosingCalls <= 1,
    },
    limit: 1 / TIMES_FEWER_BYTES,
  };
}

function costIn<State>(library: Library<State>, way: Chore['classic'], preset: string): Promise<Cost> {
  const prefix = library.app.toUpperCase();
  return withApp(library.app, async ({ entry, env }, state: State) => {
    library.seed(state);
    const before = library.contents(state);
    const launch = { entry, env: { ...env, [`${prefix}_ALLOW_TOOLS`]: preset } };
    const cost = await costOf(launch, `${prefix}_URL`, way);
    const after = library.contents(state);
    return { ...cost, changed: isDeepStrictEqual(before, after) ? undefined : after };
  });
}

async function* choresIn<State>(library: Library<State>): AsyncGenerator<Figure> {
  for (const { title, classic, composed } of library.chores)
    yield compared(
      title,
      await costIn(library, composed, ''),
      await costIn(library, classic, 'classic'),
      '`classic`',
    );
}

export async function* chores(): AsyncGenerator<Figure> {
  yield* choresIn(bookmarks);
  yield* choresIn(notes);
}
