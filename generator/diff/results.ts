// Compares what a tool returns, and finds new reply fields that do not get that far.
import { Mask } from '../../templates/runtime/mask.js';
import { EACH, formatPath, parsePath, type Segment } from '../../templates/runtime/paths.js';
import { looksSecret } from '../init/secrets.js';
import type { Model, ToolModel } from '../model/model.js';
import { componentOf, declaredFields, itemsOf, possibleTypes } from '../model/schema-paths.js';
import { coversType, type JsonSchema } from '../schema/json-schema.js';
import type { Change } from './arguments.js';

export const HELD_BACK = 'field-held-back';

/** One tool's result. A path starts at the nearest named schema, so that a change reads the same for every tool. */
export class ResultComparison {
  readonly #changes: Change[] = [];
  readonly #seen = new Set<string>();

  constructor(
    private readonly before: Model,
    private readonly after: Model,
  ) {}

  changes(old: ToolModel, now: ToolModel): Change[] {
    if (old.leaving && now.leaving) this.#compare(old.leaving, now.leaving, []);
    const passing = this.#passing(now);
    if (passing && old.operation && now.operation) {
      const root = componentOf(now.operation.reply, this.after.catalogs.replies) ?? 'reply';
      this.#heldBack(old.operation.reply, now.operation.reply, passing, [root]);
    }
    return this.#changes;
  }

  /** The paths of the reply that a result is made of, unless it holds the reply whole. */
  #passing({ output, operation }: ToolModel): Segment[][] | undefined {
    if (!operation || output.kind !== 'reply' || output.reread || output.from !== undefined) return undefined;
    if (output.spread) return this.#allowed(operation.reply);
    const paths = Object.values(output.with ?? {}).flatMap((source) =>
      typeof source === 'string' ? [parsePath(source)] : [],
    );
    const taken = paths.filter(([root]) => root === 'reply').map((path) => path.slice(1));
    return output.as === undefined && taken.length > 0 ? taken : undefined;
  }

  #allowed(schema: JsonSchema): Segment[][] | undefined {
    return this.after.redactor.allowlistOf(schema)?.map(({ field }) => parsePath(field.from ?? field.to));
  }

  #add(code: string, path: Segment[], text: string, breaks = false): void {
    this.#changes.push({ code, path: formatPath(path), text, breaks });
  }

  #compare(old: JsonSchema, now: JsonSchema, where: Segment[]): void {
    const [before, after] = [this.before.catalogs.replies, this.after.catalogs.replies];
    const [was, is] = [possibleTypes(old, before), possibleTypes(now, after)];
    if (is.length === 0) {
      if (was.length > 0) this.#add('result-changed', where, 'is no longer described');
      return;
    }
    const foreign = is.filter((type) => !coversType(was, type));
    if (foreign.some((type) => type !== 'null')) {
      this.#add('result-changed', where, `is now ${is.join(' or ')}, not ${was.join(' or ')}`, true);
      return;
    }
    if (foreign.length > 0) this.#add('result-changed', where, 'may now be null');

    const name = componentOf(now, after);
    if (name !== undefined || componentOf(old, before) !== undefined) {
      const key = JSON.stringify([old, now]);
      if (this.#seen.has(key)) return;
      this.#seen.add(key);
    }
    const path = name === undefined ? where : [name];
    const [oldItems, items] = [itemsOf(old, before), itemsOf(now, after)];
    if (oldItems && items) this.#compare(oldItems, items, [...path, EACH]);
    this.#compareFields(old, now, path);
    const allowed = this.#allowed(now);
    if (allowed) this.#heldBack(old, now, allowed, path);
  }

  #compareFields(old: JsonSchema, now: JsonSchema, path: Segment[]): void {
    const leaving = ({ redactor }: Model, schema: JsonSchema): Map<string, JsonSchema> =>
      new Map(redactor.fieldsOf(schema).map((entry) => [entry.field.to, entry.schema]));
    const [was, is] = [leaving(this.before, old), leaving(this.after, now)];
    for (const [name, schema] of was) {
      const other = is.get(name);
      if (other) this.#compare(schema, other, [...path, ...parsePath(name)]);
      else this.#add('result-removed', [...path, ...parsePath(name)], 'is gone', true);
    }
    for (const [name, schema] of [...is].filter(([key]) => !was.has(key))) {
      const isSecret =
        !new Mask(this.after.mask).hides(name) &&
        looksSecret(name, schema, String(path[0]), this.after.catalogs.replies);
      const text = isSecret ? 'is new and looks secret, but no allowlist holds it back' : 'is new';
      this.#add(isSecret ? 'secret-exposed' : 'result-added', [...path, ...parsePath(name)], text);
    }
  }

  /** Follows the allowed paths for as long as they name only a part of a value. */
  #heldBack(old: JsonSchema, now: JsonSchema, allowed: Segment[][], path: Segment[]): void {
    if (allowed.some(({ length }) => length === 0)) return;
    const [was, is] = [childrenOf(old, this.before), childrenOf(now, this.after)];
    for (const [segment, child] of is) {
      const within = allowed.filter(([first]) => first === segment).map((rest) => rest.slice(1));
      const earlier = was.get(segment);
      if (within.length > 0) this.#heldBack(earlier ?? {}, child, within, [...path, segment]);
      else if (!earlier) this.#add(HELD_BACK, [...path, segment], 'is new, and is not on the allowlist');
    }
  }
}

function childrenOf(schema: JsonSchema, { catalogs: { replies } }: Model): Map<Segment, JsonSchema> {
  const children = new Map<Segment, JsonSchema>(declaredFields(schema, replies));
  const items = itemsOf(schema, replies);
  return items ? children.set(EACH, items) : children;
}
