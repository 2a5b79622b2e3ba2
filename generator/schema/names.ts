import type { Pointer } from '../source.js';
import { UPLOAD_NAME } from './upload.js';

const RESERVED = [
  ...`arguments await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function globalThis if implements import in Infinity instanceof interface let NaN
  new null package private protected public return static super switch then this throw true try typeof
  undefined var void while with yield`.split(/\s+/),
  ...Object.getOwnPropertyNames(Object.prototype),
  // What a module of schemas declares besides the components.
  ...['z', 'check', UPLOAD_NAME],
  // And a module of types.
  ...`any Array as asserts bigint boolean Download infer intrinsic keyof never number object readonly Record Replies
  Requests string symbol unique unknown`.split(/\s+/),
];

const STRUCTURAL_KEYS = new Set([
  'components',
  'schemas',
  'paths',
  'content',
  'schema',
  'properties',
  '$defs',
]);
const MAX_LENGTH = 100;

/** Hands out identifiers that are distinct and safe in code and in a `$ref`. */
export class SchemaNames {
  private readonly taken = new Set(RESERVED);
  private readonly lastSuffix = new Map<string, number>();

  /** A name that is already an identifier is kept, whatever else the document holds. */
  forComponents(components: readonly string[]): Map<string, string> {
    const isClean = (component: string): number => Number(identifier(component) === component);
    const ordered = components.toSorted().sort((a, b) => isClean(b) - isClean(a));
    const free = new Set(ordered.filter((component) => isClean(component) && !this.taken.has(component)));
    for (const component of free) this.taken.add(component);
    return new Map(
      ordered.map((component) => [component, free.has(component) ? component : this.claim(component)]),
    );
  }

  forPointer(at: Pointer): string {
    const telling = at
      .map(String)
      .filter((key) => !STRUCTURAL_KEYS.has(key) && !/^\w+\/[\w.+*-]+$/.test(key));
    return this.claim(telling.join('_'));
  }

  private claim(text: string): string {
    const stem = identifier(text);
    let name = stem;
    let suffix = this.lastSuffix.get(stem) ?? 1;
    while (this.taken.has(name)) name = `${stem}_${++suffix}`;
    this.lastSuffix.set(stem, suffix);
    this.taken.add(name);
    return name;
  }
}

function identifier(text: string): string {
  const words = text.normalize('NFKD').replace(/\p{M}/gu, '').split(/\W+/).filter(Boolean);
  const name = words.join('_').slice(0, MAX_LENGTH);
  return /^[A-Za-z_]/.test(name) ? name : `Schema${name}`;
}
