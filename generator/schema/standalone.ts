import {
  annotationsOf,
  isAnything,
  type JsonSchema,
  mapSubschemas,
  referencedName,
  referencesIn,
} from './json-schema.js';

export interface SchemaGraph {
  get(name: string): JsonSchema;
  /** The names that this one refers to, once per use. */
  usesOf(name: string): readonly string[];
  reachable(roots: JsonSchema[]): string[];
  isRecursive(name: string): boolean;
}

/** In characters of JSON, references expanded. Up to here a second copy costs about what `$defs` would. */
const SMALL = 300;
/** A longer chain of references goes on under `$defs`, so that no client meets a very deep schema. */
const MAX_INLINE_DEPTH = 16;

/** Makes schemas self-contained. A large definition is written once, so the result grows linearly. */
export class Inliner {
  private readonly results = new WeakMap<JsonSchema, JsonSchema>();
  private readonly ownSizes = new Map<string, number>();

  constructor(private readonly graph: SchemaGraph) {}

  standalone(root: JsonSchema): JsonSchema {
    const result = this.results.get(root) ?? this.build(root);
    this.results.set(root, result);
    return result;
  }

  private build(root: JsonSchema): JsonSchema {
    const uses = new Map<string, number>();
    const used = [referencesIn(root), ...this.graph.reachable([root]).map((name) => this.graph.usesOf(name))];
    for (const name of used.flat()) uses.set(name, (uses.get(name) ?? 0) + 1);

    const shared = new Set<string>();
    const inline = (schema: JsonSchema, depth: number): JsonSchema => {
      const copy = mapSubschemas(schema, (child) => inline(child, depth));
      const name = referencedName(schema);
      if (name === undefined) return copy;
      const isSingle = uses.get(name) === 1 && depth < MAX_INLINE_DEPTH;
      if (this.graph.isRecursive(name) || !(isSingle || this.roomLeft(name, SMALL) >= 0)) {
        shared.add(name);
        return copy;
      }
      const { $ref, ...siblings } = copy;
      const body = inline(this.graph.get(name), depth + 1);
      if (isAnything(siblings)) return { ...body, ...siblings };
      return { ...annotationsOf(body), ...siblings, allOf: [body, ...(siblings.allOf ?? [])] };
    };

    const result = inline(root, 0);
    const definitions: [string, JsonSchema][] = [];
    for (const name of shared) definitions.push([name, inline(this.graph.get(name), 0)]);
    if (definitions.length === 0) return result;
    return { ...result, $defs: Object.fromEntries(definitions.sort(([a], [b]) => (a < b ? -1 : 1))) };
  }

  /** Stops as soon as the room is used up, so it ends on cycles too. */
  private roomLeft(name: string, room: number): number {
    const size = this.ownSizes.get(name) ?? JSON.stringify(this.graph.get(name)).length;
    this.ownSizes.set(name, size);
    let left = room - size;
    for (const used of this.graph.usesOf(name)) {
      if (left < 0) break;
      left = this.roomLeft(used, left);
    }
    return left;
  }
}
