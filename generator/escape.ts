/** Controls, line separators and the marks that reorder text: none may stand unseen in a generated file. */
const INVISIBLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\uFEFF]/gu;

/** A TypeScript expression for a JSON value. Properties that are undefined are left out, as in JSON. */
export function literal(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value).replace(INVISIBLE, unicodeEscape);
  if (Array.isArray(value)) return `[${value.map((item) => literal(item)).join(', ')}]`;
  if (typeof value === 'object' && value !== null) return objectWith({}, value);
  if (value === null || ['number', 'boolean', 'undefined'].includes(typeof value)) return String(value);
  throw new TypeError(`A ${typeof value} has no literal form.`);
}

/** For source that another printer wrote, in which such characters stand only inside strings. */
export function withVisibleStrings(source: string): string {
  return source.replace(INVISIBLE, (character) =>
    character === '\n' ? character : unicodeEscape(character),
  );
}

/** An object literal from keys, which are text, and values, which are already source. */
export function objectSource(entries: readonly (readonly [key: string, source: string])[]): string {
  if (entries.length === 0) return '{}';
  return `{ ${entries.map(([key, source]) => `${propertyKey(key)}: ${source}`).join(', ')} }`;
}

/** An object literal with some members that are already source, and then those of a JSON value. */
export function objectWith(sources: Record<string, string>, value: object): string {
  const entries = Object.entries(value).filter(([, member]) => member !== undefined);
  return objectSource([
    ...Object.entries(sources),
    ...entries.map(([key, member]) => [key, literal(member)] as const),
  ]);
}

export function propertyKey(key: string): string {
  // Only a computed `__proto__` makes a property; the plain and the quoted one set the prototype.
  if (key === '__proto__') return `[${literal(key)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : literal(key);
}

/** One line that is safe in a line or block comment, and that no tool takes for a directive. */
export function commentText(text: string): string {
  return oneLine(text)
    .replaceAll('*/', '*\\/')
    .replace(/(?<!\w)@|^[/#]|^(?=biome-ignore)/g, '\\$&');
}

/** One line that Markdown shows as written, in a paragraph or a table cell. */
export function markdownText(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+=-]/gu, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function oneLine(text: string): string {
  return text.replace(INVISIBLE, ' ').replace(/\s+/g, ' ').trim();
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
