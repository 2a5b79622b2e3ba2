import { formatDiagnostics, printable } from '../diagnostics.js';
import type { Finding, Report } from './compare.js';

const TOOLS_NAMED = 4;
const CHORES_SHOWN = 5;
/** Each asks for the same edit of the overrides. */
const CHORES = ['uncovered-operation', 'missing-undo', 'stale-exclusion'];

function line({ message, tools }: Finding): string {
  const more = tools.length > TOOLS_NAMED ? ` and ${tools.length - TOOLS_NAMED} more` : '';
  return printable(
    tools.length === 0 ? message : `${tools.slice(0, TOOLS_NAMED).join(', ')}${more}: ${message}`,
  );
}

function otherLines(findings: Finding[]): string[] {
  return findings.flatMap((finding) => {
    const same = CHORES.includes(finding.code) ? findings.filter(({ code }) => code === finding.code) : [];
    const rank = same.indexOf(finding);
    if (rank < CHORES_SHOWN) return line(finding);
    return rank === CHORES_SHOWN ? `... and ${same.length - rank} more of these. --json lists each.` : [];
  });
}

/** What needs attention comes last, next to the prompt. */
export function reportText({ breaks, breaking, stale, wiped, heldBack, other }: Report): string {
  const sections: [title: string, count: number, body: string][] = [
    ['Other changes', other.length, otherLines(other).join('\n')],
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
