const ANCHORS: Readonly<Record<string, string>> = { '\\A': '^', '\\Z': '$', '\\z': '$' };
const TOKEN = /\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\{\d*,?\d*\}|\(\?P<|./gsu;
const NEEDLESS_ESCAPE = /^\\[^\dA-Za-z^$\\.*+?()[\]{}|/]$/u;

/** Syntax that means something else in JavaScript, or that only its newer engines read. */
const FOREIGN = /\[:\^?[a-z]+:\]|\[[^\]]*&&\[|\(\?[a-z-]+[:)]/;

/**
 * The pattern as JSON Schema validators compile it (with the `u` flag), translating the habits of
 * Python, Ruby and Java. Undefined when no faithful translation is known.
 */
export function repairPattern(pattern: string): string | undefined {
  const bare = /^\/(\^.*|.*\$)\/$/s.exec(pattern)?.[1] ?? pattern;
  if (FOREIGN.test(bare.replace(/\\./gs, '_'))) return undefined;
  return [bare, bare.replace(TOKEN, translate)].find(compiles);
}

function translate(token: string): string {
  if (token === '(?P<') return '(?<';
  if (['{', '}', ']', '{}'].includes(token)) return token.replace(/./g, '\\$&');
  if (token.startsWith('[')) return translateClass(token);
  return ANCHORS[token] ?? withoutNeedlessEscape(token);
}

function translateClass(characterClass: string): string {
  const members = characterClass.match(/\\.|./gsu) ?? [];
  const isShorthand = (index: number): boolean => /^\\[dsw]$/i.test(members[index] ?? '');
  return members
    .map((member, index) => {
      const isHyphen =
        member === '\\-' || (member === '-' && (isShorthand(index - 1) || isShorthand(index + 1)));
      return isHyphen ? '\\-' : withoutNeedlessEscape(member);
    })
    .join('');
}

function withoutNeedlessEscape(token: string): string {
  return NEEDLESS_ESCAPE.test(token) ? token.slice(1) : token;
}

function compiles(pattern: string): boolean {
  try {
    new RegExp(pattern, 'u');
    return true;
  } catch {
    return false;
  }
}
