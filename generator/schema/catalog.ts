import type { Pointer } from '../source.js';
import { CycleFinder } from './cycles.js';
import {
  inPlaceSubschemasOf,
  type JsonSchema,
  mapSubschemas,
  referencedName,
  referencesIn,
  referenceTo,
} from './json-schema.js';
import { SchemaNames } from './names.js';
import { type Direction, Normalizer } from './normalize.js';
import { isRawSchema, RawDocument, type Target, UnusableSchema, type Warn } from './raw-schema.js';
import { Inliner } from './standalone.js';
import { UPLOAD, UPLOAD_NAME } from './upload.js';

export { UnusableSchema };

interface Definition {
  schema: JsonSchema;
  uses: string[];
}

const COMPONENTS = ['components', 'schemas'];

/** The schemas of one bundled document as clean JSON Schema, for requests or for replies. Treat results as frozen. */
export class SchemaCatalog {
  private readonly document: RawDocument;
  private readonly normalizer: Normalizer;
  private readonly names = new SchemaNames();
  private readonly nameByComponent: Map<string, string>;
  private readonly componentByName = new Map<string, string>();
  private readonly nameByPointer = new Map<string, string>();
  private readonly hoisted = new WeakMap<object, string>();
  private readonly withoutFilesNames = new Map<string, string>();
  private readonly targets = new Map<string, Target>();
  private readonly definitions = new Map<string, Definition | UnusableSchema>();
  private readonly inProgress = new Set<string>();
  private readonly usable = new Set<string>();
  private readonly recursion = new CycleFinder((name) => this.usesOf(name));
  private readonly loops = new CycleFinder((name) => referencesIn(this.get(name), inPlaceSubschemasOf));
  private readonly inliner = new Inliner(this);
  /** By their JSON. A large spec writes the same few parameter schemas thousands of times. */
  private readonly repeatable = new Map<string, JsonSchema>();
  private complaints = 0;

  constructor(
    document: unknown,
    direction: Direction,
    warn: Warn,
    private readonly options: { needsEveryReference?: boolean } = {},
  ) {
    this.document = new RawDocument(document);
    this.definitions.set(UPLOAD_NAME, { schema: UPLOAD, uses: [] });

    const found = this.document.find(`#/${COMPONENTS.join('/')}`)?.raw;
    const components = isRawSchema(found) ? found : {};
    this.nameByComponent = this.names.forComponents(Object.keys(components));
    for (const [component, name] of this.nameByComponent) {
      const at = [...COMPONENTS, component];
      this.componentByName.set(name, component);
      this.nameByPointer.set(JSON.stringify(at), name);
      this.targets.set(name, { raw: components[component], at });
    }

    const warned = new Set<string>();
    const warnOnce: Warn = (at, code, message, hint) => {
      this.complaints++;
      const key = JSON.stringify([at, message]);
      if (!warned.has(key)) warn(at, code, message, hint);
      warned.add(key);
    };
    this.normalizer = new Normalizer(
      this.document,
      direction,
      {
        refer: (reference, at) => this.refer(reference, at),
        hoist: (raw, at) => this.hoist(raw, at),
        rawOf: (name) => this.targets.get(name)?.raw,
        resolve: (schema) => (this.isUpload(schema) ? referenceTo(UPLOAD_NAME) : this.resolve(schema)),
      },
      warnOnce,
    );
  }

  /** Throws `UnusableSchema` when this schema, or any that it reaches, cannot work. */
  normalize(raw: unknown, at: Pointer): JsonSchema {
    const key = JSON.stringify(raw) ?? '';
    const known = this.repeatable.get(key);
    if (known) return known;
    const earlier = this.complaints;
    const schema = this.normalizer.normalize(this.document.withSubtypes(raw), at);
    // Warnings and hoisted names belong to a place, and JSON writes YAML's .inf as null.
    if (this.complaints === earlier && referencesIn(schema).length === 0 && !/\bnull\b/.test(key))
      this.repeatable.set(key, schema);
    const reached = this.walk([schema], this.usable);
    for (const name of reached) if (this.loops.isOnCycle(name)) throw this.circular(name);
    for (const name of reached) this.usable.add(name);
    return schema;
  }

  get(name: string): JsonSchema {
    return this.definition(name).schema;
  }

  /** The names that a definition refers to, once per use. */
  usesOf(name: string): readonly string[] {
    return this.definition(name).uses;
  }

  /** Follows top-level references. What is written beside a reference wins. */
  resolve(schema: JsonSchema): JsonSchema {
    if (schema.$ref === undefined) return schema;
    let resolved = schema;
    for (const name of this.chain(schema)) {
      const { $ref, ...siblings } = resolved;
      resolved = { ...this.get(name), ...siblings };
    }
    return resolved;
  }

  /** Whether the schema is a file, directly or through other names. */
  isUpload(schema: JsonSchema): boolean {
    return this.chain(schema).includes(UPLOAD_NAME);
  }

  /** The same schema with text in place of each file, for where no file can be sent. */
  withoutFiles(schema: JsonSchema): JsonSchema {
    if (!this.walk([schema], new Set()).has(UPLOAD_NAME)) return schema;
    const { $ref, ...rest } = mapSubschemas(schema, (child) => this.withoutFiles(child));
    const name = referencedName(schema);
    if (name === undefined) return rest;
    if (name === UPLOAD_NAME) return { type: 'string', ...rest };
    const twin = this.withoutFilesNames.get(name) ?? this.names.forPointer([name, 'WithoutFiles']);
    if (!this.withoutFilesNames.has(name)) {
      this.withoutFilesNames.set(name, twin);
      const body = this.withoutFiles(this.get(name));
      this.definitions.set(twin, { schema: body, uses: referencesIn(body) });
    }
    return { ...referenceTo(twin), ...rest };
  }

  /** The components that a raw schema is or extends, through `$ref` and `allOf`; merging forgets them. */
  componentsIn(raw: unknown): string[] {
    return this.document.parts(raw).flatMap((part) => {
      const at = typeof part.$ref === 'string' ? this.document.find(part.$ref)?.at : undefined;
      const name = at && this.nameByPointer.get(JSON.stringify(at));
      return (name && this.componentByName.get(name)) ?? [];
    });
  }

  /** The components that a definition extends. */
  basesOf(name: string): string[] {
    return this.componentsIn(this.targets.get(name)?.raw);
  }

  reachable(roots: JsonSchema[]): string[] {
    return [...this.walk(roots, new Set())].sort();
  }

  isRecursive(name: string): boolean {
    return this.recursion.isOnCycle(name);
  }

  /** The schema with all that it refers to: inlined or, when recursive or large and repeated, under `$defs`. */
  standalone(schema: JsonSchema): JsonSchema {
    return this.inliner.standalone(schema);
  }

  /** A name that is no component's comes back unchanged. */
  nameOf(component: string): string {
    return this.nameByComponent.get(component) ?? component;
  }

  /** A name given to a schema outside `components.schemas` comes back unchanged. */
  componentOf(name: string): string {
    return this.componentByName.get(name) ?? name;
  }

  private refer(reference: string, at: Pointer): string | undefined {
    const target = this.document.find(reference);
    if (!target && this.options.needsEveryReference)
      throw new UnusableSchema(`The reference ${JSON.stringify(reference)} points at nothing.`, at);
    if (!target) return undefined;
    const key = JSON.stringify(target.at);
    const name = this.nameByPointer.get(key) ?? this.register(target);
    this.nameByPointer.set(key, name);
    return name;
  }

  private hoist(raw: object, at: Pointer): string {
    const name = this.hoisted.get(raw) ?? this.register({ raw, at });
    this.hoisted.set(raw, name);
    return name;
  }

  private register(target: Target): string {
    const name = this.names.forPointer(target.at);
    this.targets.set(name, target);
    return name;
  }

  private definition(name: string): Definition {
    const definition = this.definitions.get(name) ?? this.define(name);
    this.definitions.set(name, definition);
    if (definition instanceof UnusableSchema) throw definition;
    return definition;
  }

  private define(name: string): Definition | UnusableSchema {
    const target = this.targets.get(name);
    if (!target) throw new UnusableSchema(`There is no schema named ${JSON.stringify(name)}.`, COMPONENTS);
    if (this.inProgress.has(name)) throw this.circular(name);
    this.inProgress.add(name);
    try {
      const schema = this.normalizer.normalize(target.raw, target.at);
      return { schema, uses: referencesIn(schema) };
    } catch (error) {
      if (error instanceof UnusableSchema) return error;
      throw error;
    } finally {
      this.inProgress.delete(name);
    }
  }

  private chain(schema: JsonSchema): string[] {
    const names = new Set<string>();
    for (let name = referencedName(schema); name !== undefined; name = referencedName(this.get(name))) {
      if (names.has(name)) throw this.circular(name);
      names.add(name);
    }
    return [...names];
  }

  private walk(roots: JsonSchema[], skip: ReadonlySet<string>): Set<string> {
    const found = new Set(roots.flatMap((root) => referencesIn(root)).filter((name) => !skip.has(name)));
    for (const name of found) for (const used of this.usesOf(name)) if (!skip.has(used)) found.add(used);
    return found;
  }

  private circular(name: string): UnusableSchema {
    const message = `The schema ${JSON.stringify(this.componentOf(name))} is defined only in terms of itself.`;
    return new UnusableSchema(message, this.targets.get(name)?.at ?? COMPONENTS);
  }
}
