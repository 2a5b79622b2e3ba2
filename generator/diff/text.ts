import { formatDiagnostics, printable } from '../diagnostics.js';
import type { Finding, Report } from './compare.js';

const TOOLS_NAMED = 4;

function line({ message, tools }: Finding): string {
  const more = tools.length > TOOLS_NAMED ? ` and ${tools.length - TOOLS_NAMED} more` : '';
  return printable(
    tools.length === 0 ? message : `${tools.slice(0, TOOLS_NAMED).join(', ')}${more}: ${message}`,
  );
}

/** What needs attention comes last, next to the prompt. */
export function reportText({ breaks, breaking, stale, wiped, heldBack, other }: Report): string {
  const sections: [title: string, count: number, body: string][] = [
    ['Other changes', other.length, other.map(line).join('\n')],
    ['New reply fields that are held back', heldBack.length, heldBack.map(line).join('\n')],
    ['New body fields that a merge would wipe', wiped.length, wiped.map(line).join('\n')],
    ['Stale overrides', stale.length, formatDiagnostics(stale)],
    ['Breaks callers', breaking.length, breaking.map(line).join('\n')],
  ];
  const shown = sections
    .filter(([, count]) => count > 0)
    .map(([title, count, body]) => `${title} (${count})\n${body.replace(/^(?=.)/gm, '  ')}`);
  if (shown.length === 0) return 'No tool changes.';
  return [...shown, breaks ? 'This change breaks the server or its callers.' : 'Nothing breaks.'].join(
    '\n\n',
  );
}
