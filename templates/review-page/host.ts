// Everything that passes between the page and its host.
import {
  App,
  applyDocumentTheme,
  applyHostStyleVariables,
  type McpUiHostContext,
} from '@modelcontextprotocol/ext-apps';
import { ACT_TOOL, type Act, LOOK_TOOL, type Look, SHEET_KEY, type Sheet } from '../runtime/review/sheet.js';

interface Result {
  content?: { type: string; text?: string }[] | undefined;
  isError?: boolean | undefined;
  _meta?: Record<string, unknown> | undefined;
}

export interface Listener {
  /** The call that this view belongs to has a result. Without a sheet, `error` is why, if it failed. */
  onResult(sheet: Sheet | undefined, error: string | undefined): void;
  onCancelled(): void;
}

/** An undo may wait for a dialog. */
const PATIENCE_MS = 10 * 60_000;

const app = new App({ name: 'toolcast review', version: '1' }, {});
const toldSoFar: string[] = [];

function sheetIn({ _meta }: Result): Sheet | undefined {
  return _meta?.[SHEET_KEY] as Sheet | undefined;
}

function errorIn({ isError, content = [] }: Result): string | undefined {
  return isError ? content.map(({ text }) => text).join('\n') : undefined;
}

function follow({ theme, styles }: McpUiHostContext = {}): void {
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

async function ask(name: string, args: Look | Act): Promise<Sheet> {
  const result = await app.callServerTool({ name, arguments: { ...args } }, { timeout: PATIENCE_MS });
  const sheet = sheetIn(result);
  if (sheet) return sheet;
  throw new Error(errorIn(result) ?? 'This client did not pass the answer on.');
}

export const look = (args: Look): Promise<Sheet> => ask(LOOK_TOOL, args);
export const act = (args: Act): Promise<Sheet> => ask(ACT_TOOL, args);

/** With `isAwaited`, the model has stopped for this answer, and a message lets it go on. */
export async function tellModel(
  { sentence, result }: NonNullable<Sheet['told']>,
  isAwaited: boolean,
): Promise<void> {
  // Each update replaces the one before.
  toldSoFar.push(`The user says: ${sentence}${result && `\nThe result: ${result}`}`);
  const isTaken = await app
    .updateModelContext({ content: [{ type: 'text', text: toldSoFar.join('\n\n') }] })
    .then(
      () => true,
      () => false,
    );
  if (isTaken && !isAwaited) return;
  // A host may take neither. The server then tells a model that repeats its call.
  await app.sendMessage({ role: 'user', content: [{ type: 'text', text: sentence }] }).catch(() => undefined);
}

export async function connect(listener: Listener): Promise<void> {
  app.addEventListener('toolresult', (result) => listener.onResult(sheetIn(result), errorIn(result)));
  app.addEventListener('toolcancelled', () => listener.onCancelled());
  app.addEventListener('hostcontextchanged', follow);
  await app.connect();
  follow(app.getHostContext());
}
