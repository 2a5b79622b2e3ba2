import { unescape as percentDecode } from 'node:querystring';
import { formatRef } from '../load/pointer.js';
import type { Pointer } from '../source.js';

/** A schema as the document wrote it: any keyword may hold any value. */
export type RawSchema = Readonly<Record<string, unknown>>;

export type Warn = (at: Pointer, code: string, message: string, hint: string) => void;

/** A schema that cannot validate anything, so whatever uses it has to be skipped. */
export class UnusableSchema extends Error {
  override readonly name: string = 'UnusableSchema';
  readonly at: Pointer;

  constructor(message: string, at: Pointer) {
    super(message);
    this.at = at;
  }
}

export interface Target {
  raw: unknown;
  at: Pointer;
}

const MAX_REFERENCE_HOPS = 32;

export function isRawSchema(value: unknown): value is RawSchema {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Specs converted from annotations often quote their booleans. */
export function isTrue(value: unknown): boolean {
  return value === true || value === 'true';
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function isBareReference(raw: RawSchema): boolean {
  return typeof raw.$ref === 'string' && Object.keys(raw).length === 1;
}

function branchesOf(raw: unknown): unknown[] {
  return isRawSchema(raw) ? [...listOf(raw.oneOf), ...listOf(raw.anyOf)] : [];
}

/** Answers questions about schemas before they are normalised, following references. */
export class RawDocument {
  constructor(private readonly document: unknown) {}

  find(reference: string): Target | undefined {
    let keys = keysOf(reference);
    for (let hops = 0; keys && hops < MAX_REFERENCE_HOPS; hops++) {
      let raw = this.document;
      let depth = 0;
      for (const key of keys) {
        if (typeof raw !== 'object' || raw === null || !Object.hasOwn(raw, key)) break;
        raw = (raw as RawSchema)[key];
        depth++;
      }
      if (depth === keys.length) return { raw, at: keys };
      // Bundlers write pointers that lead through another reference.
      const detour = isRawSchema(raw) && typeof raw.$ref === 'string' ? keysOf(raw.$ref) : undefined;
      keys = detour && [...detour, ...keys.slice(depth)];
    }
    return undefined;
  }

  /** The schema and all that it takes in through `$ref` and the given keywords. */
  parts(raw: unknown, keywords: readonly string[] = ['allOf']): RawSchema[] {
    const found = new Set<unknown>([raw]);
    for (const part of found) {
      if (!isRawSchema(part)) continue;
      if (typeof part.$ref === 'string') found.add(this.find(part.$ref)?.raw);
      for (const keyword of keywords) {
        if (part[keyword]) for (const child of [part[keyword]].flat()) found.add(child);
      }
    }
    return [...found].filter(isRawSchema);
  }

  /** A reference to a parent with a `discriminator` stands for its children too, as does a list of them. */
  withSubtypes(raw: unknown): unknown {
    if (!isRawSchema(raw)) return raw;
    if (isRawSchema(raw.items) && raw.items.$ref) return { ...raw, items: this.withSubtypes(raw.items) };
    const parent = typeof raw.$ref === 'string' ? this.find(raw.$ref)?.raw : undefined;
    if (!isRawSchema(parent) || !parent.discriminator || parent.oneOf || parent.anyOf) return raw;
    const children = Object.entries(Object(this.find('#/components/schemas')?.raw))
      .filter(([, schema]) => schema !== parent && this.parts(schema).includes(parent))
      .map(([name]) => ({ $ref: formatRef(['components', 'schemas', name]) }));
    return children.length > 0 ? { anyOf: [raw, ...children] } : raw;
  }

  /** Whether `raw` is among the choices that `parent` offers, at any depth. */
  offers(parent: unknown, raw: RawSchema): boolean {
    return this.parts(parent, ['oneOf', 'anyOf']).includes(raw);
  }

  /** Whether a schema extends a parent that lists it as a subtype. A plain reference to a subtype is none itself. */
  isListedSubtype(raw: RawSchema): boolean {
    const parents = isBareReference(raw) ? [this.find(String(raw.$ref))?.raw] : this.parts(raw).slice(1);
    return parents.some(
      (parent) => parent !== raw && branchesOf(parent).some((one) => this.offers(one, raw)),
    );
  }

  /** Whether it takes in a reference that points at nothing, and so has fields that nobody can list. */
  hasLostPart(raw: RawSchema): boolean {
    return this.parts(raw).some(({ $ref }) => typeof $ref === 'string' && !this.find($ref));
  }

  isReadOnly(raw: unknown): boolean {
    if (isRawSchema(raw) && raw.readOnly === false) return false;
    const marked = (schema: unknown): boolean => this.parts(schema).some((part) => isTrue(part.readOnly));
    const branches = this.parts(raw)
      .flatMap((part) => listOf(part.anyOf ?? part.oneOf))
      .filter((branch) => !isRawSchema(branch) || branch.type !== 'null');
    return marked(raw) || (branches.length > 0 && branches.every(marked));
  }

  /** A value that may be a secret is treated as one. */
  isSecret(raw: unknown): boolean {
    return this.parts(raw, ['allOf', 'anyOf', 'oneOf', 'items']).some(
      (part) => isTrue(part.writeOnly) || part.format === 'password',
    );
  }

  readOnlyNames(raw: unknown): string[] {
    return this.parts(raw)
      .flatMap((part) => (isRawSchema(part.properties) ? Object.entries(part.properties) : []))
      .filter(([, property]) => this.isReadOnly(property))
      .map(([name]) => name);
  }
}

function keysOf(reference: string): string[] | undefined {
  if (!reference.startsWith('#/')) return undefined;
  // unescape() leaves a stray `%` alone, where decodeURIComponent() would throw.
  return percentDecode(reference.slice(2))
    .split('/')
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}
