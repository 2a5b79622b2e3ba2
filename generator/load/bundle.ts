import path from 'node:path';
import type { Diagnostics } from '../diagnostics.js';
import type { Place, Pointer, Source } from '../source.js';
import { type Document, Documents, type RefOptions } from './documents.js';
import { report } from './file.js';
import { type Kind, kindOfChild, type Sections } from './grammar.js';
import { MAX_DEPTH, MAX_VALUES, TOO_DEEP, TOO_MANY_VALUES } from './limits.js';
import {
  childOf,
  formatRef,
  isObject,
  type JsonObject,
  refOf,
  resolvePointer,
  setChild,
  valueAt,
} from './pointer.js';
import { findTarget, type Origin, valueOfOrigin } from './targets.js';

/** A `$ref` that has been copied into the bundle and is still to be followed. */
interface Link {
  ref: string;
  kind: Kind;
  from: Origin;
  at: Pointer;
  /** The targets that were inlined on the way here. */
  trail: readonly string[];
}

/**
 * Joins a spec's files into one tree, in which each `$ref` names a component or leads nowhere.
 * swagger-parser's own `bundle` cannot: it stops at the first dangling `$ref`, and it puts a shared
 * schema at its first use, which loses the name that redaction and types depend on.
 */
export async function bundle(
  root: Document,
  sections: Sections,
  options: RefOptions,
  diagnostics: Diagnostics,
): Promise<Source<JsonObject>> {
  const bundler = new Bundler(root, sections, new Documents(root, options, diagnostics), diagnostics);
  await bundler.followLinks();
  return { file: root.file, value: bundler.value, locate: (pointer) => bundler.locate(pointer) };
}

class Bundler {
  readonly value: JsonObject;
  /** Links that define components go first, so that the spec's own names win over made-up ones. */
  readonly #defining: Link[] = [];
  readonly #using: Link[] = [];
  /** The component that stands for each original value, by `identity`. */
  readonly #homes = new Map<string, Pointer>();
  /** Where values came from, by their place in the bundle. The rest lie where their parent does. */
  readonly #origins = new Map<string, Origin>();
  #values = 0;

  constructor(
    private readonly root: Document,
    private readonly sections: Sections,
    private readonly documents: Documents,
    private readonly diagnostics: Diagnostics,
  ) {
    this.value = this.#copy({ document: root, pointer: [] }, 'document', [], []) as JsonObject;
  }

  async followLinks(): Promise<void> {
    for (let defined = 0, used = 0; ; ) {
      const link = defined < this.#defining.length ? this.#defining[defined++] : this.#using[used++];
      if (!link) return;
      if (this.#values > MAX_VALUES || link.at.length > MAX_DEPTH) {
        const problem = this.#values > MAX_VALUES ? TOO_MANY_VALUES : TOO_DEEP;
        return report(this.diagnostics, link.from.document.locate(link.from.pointer), problem);
      }
      await this.#follow(link);
    }
  }

  locate(pointer: Pointer): Place {
    let at: Pointer = [];
    for (const key of pointer) {
      const holder = valueAt(this.value, at);
      const ref = childOf(holder, key) === undefined ? refOf(holder) : undefined;
      const target = ref === undefined ? undefined : resolvePointer(this.value, ref);
      at = [...(target && childOf(target.value, key) !== undefined ? target.pointer : at), key];
    }
    for (let length = at.length; length > 0; length--) {
      const origin = this.#origins.get(formatRef(at.slice(0, length)));
      if (origin) return origin.document.locate([...origin.pointer, ...at.slice(length)]);
    }
    return this.root.locate(at);
  }

  #copy(origin: Origin, topKind: Kind, top: Pointer, trail: readonly string[]): unknown {
    const keys: (string | number)[] = [];
    const here = (): Origin => ({ document: origin.document, pointer: [...origin.pointer, ...keys] });
    const link = (ref: string, kind: Kind): void => {
      const at = [...top, ...keys];
      const defines = at.length <= 3 && (at[0] === 'components' || at[0] === 'definitions');
      (defines ? this.#defining : this.#using).push({ ref, kind, from: here(), at, trail });
    };
    const copy = (value: unknown, kind: Kind): unknown => {
      this.#values += 1;
      if (top.length + keys.length <= 3 && this.#isComponent(kind, [...top, ...keys])) {
        this.#homes.set(identity(here(), kind), [...top, ...keys]);
      }
      if (typeof value === 'string' && keys.at(-3) === 'discriminator' && keys.at(-2) === 'mapping') {
        if (kind === 'other' && /#|\.(json|ya?ml)$/i.test(value)) link(value, 'schema');
      }
      if (typeof value !== 'object' || value === null) return value;
      const ref = kind === 'document' ? undefined : refOf(value);
      if (ref !== undefined && kind !== 'data') link(ref, kind);
      const result: object = Array.isArray(value) ? [] : {};
      for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
        // A later reader of the bundle might follow this one, past the guard.
        if (key === '$ref' && kind === 'data' && ref?.startsWith('#') === false) continue;
        keys.push(key);
        setChild(result, key, copy(child, kindOfChild(kind, key)));
        keys.pop();
      }
      return result;
    };
    return copy(valueOfOrigin(origin), topKind);
  }

  #isComponent(kind: Kind, at: Pointer): boolean {
    const section = this.sections[kind];
    return section?.length === at.length - 1 && section.every((key, index) => key === at[index]);
  }

  async #follow(link: Link): Promise<void> {
    const target = await findTarget(link.ref, link.from, this.documents);
    const id = target && identity(target, link.kind);
    if (!target || !id) return this.#point(link, this.#danglingRef(link));
    const home = this.#homes.get(id);
    if (home) return this.#point(link, formatRef(home));
    if (link.trail.includes(id)) return this.#point(link, this.#danglingRef(link));

    const section = this.sections[link.kind];
    const onlyNamesIt =
      this.#isComponent(link.kind, link.at) && Object.keys(Object(valueAt(this.value, link.at))).length === 1;
    if (!section || onlyNamesIt) return this.#inline(link, target, id);
    const holder = section.reduce<object>((parent, key) => {
      if (!isObject(childOf(parent, key))) setChild(parent, key, {});
      return childOf(parent, key) as object;
    }, this.value);
    const name = freeName(target, holder);
    const at = [...section, name];
    this.#origins.set(formatRef(at), target);
    setChild(holder, name, this.#copy(target, link.kind, at, []));
    this.#point(link, formatRef(at));
  }

  #inline({ at, kind, trail, from }: Link, target: Origin, id: string): void {
    const written = valueAt(this.value, at);
    if (!isObject(written)) return;
    const siblings = Object.entries(written).filter(([key]) => key !== '$ref');
    const value = this.#copy(target, kind, at, [...trail, id]);
    this.#origins.set(formatRef(at), target);
    for (const [key, sibling] of isObject(value) ? siblings : []) {
      if (Object.hasOwn(value as object, key)) continue;
      setChild(value as object, key, sibling);
      this.#origins.set(formatRef([...at, key]), { ...from, pointer: [...from.pointer, key] });
    }
    this.#replace(at, value);
  }

  #point({ at, ref: written }: Link, ref: string): void {
    const node = valueAt(this.value, at);
    if (isObject(node) && node.$ref === written) node.$ref = ref;
    else if (node === written) this.#replace(at, ref);
  }

  #replace(at: Pointer, value: unknown): void {
    setChild(valueAt(this.value, at.slice(0, -1)) as object, at.at(-1) ?? '', value);
  }

  /** In the bundle, another file's `#/a` would come to mean the root's. */
  #danglingRef({ ref, from }: Link): string {
    return from.document !== this.root && ref.startsWith('#') ? path.basename(from.document.file) + ref : ref;
  }
}

function identity({ document, pointer }: Origin, kind: Kind): string {
  return `${kind} ${document.base.href}${formatRef(pointer)}`;
}

const STRUCTURE = /^(components|schemas?|definitions|\$defs|properties|paths|content|\w+\/.+)$/;

/** `pet.yaml` gives `pet`, `models.yaml#/Pet` gives `Pet`, and `#/Pet/properties/id` gives `Pet_id`. */
function freeName({ document, pointer }: Origin, taken: object): string {
  const stem = path.parse(document.file).name;
  const keys = pointer.map(String);
  const named = keys[0] === 'components' ? keys.slice(2) : keys;
  const words = named.filter((key) => !STRUCTURE.test(key));
  const clean = (text: string): string => text.replace(/[^\w.-]+/g, '_').replace(/^_+|_+$/g, '') || 'Unnamed';
  const plain = clean(words.join('_') || stem);
  if (!Object.hasOwn(taken, plain)) return plain;
  const qualified = words.length > 0 ? clean(`${stem}_${plain}`) : plain;
  let name = qualified;
  for (let count = 2; Object.hasOwn(taken, name); count++) name = `${qualified}_${count}`;
  return name;
}
