// The `fields` argument: keeps only the named paths of a list's items, or of a reply.
import type { JsonObject, ToolListing } from '../contract.js';
import { ToolError } from '../errors.js';
import { isRecord } from '../json.js';
import { nearest } from '../nearest.js';
import { fieldOf, valueAt } from '../paths.js';
import { FIELDS_ARGUMENT, type Output } from '../tool.js';
import { firstFew, quote } from '../words.js';

const MOST_NAMED = 30;

export interface Trimming {
  listing: Pick<ToolListing, 'outputSchema' | 'annotations'>;
  tool: { output: Output };
  control: { fields?: string | undefined };
}

function kept(value: unknown, paths: readonly string[][]): unknown {
  if (paths.some((path) => path.length === 0)) return value;
  if (Array.isArray(value)) return value.map((item) => kept(item, paths));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).flatMap(([key, child]) => {
    const below = paths.flatMap(([first, ...rest]) => (first === key ? [rest] : []));
    return below.length > 0 ? [[key, kept(child, below)]] : [];
  });
  // Without this mark, the start of a text would pass for all of it.
  const cut = Array.isArray(value.cut)
    ? value.cut.filter((name) => paths.some(([first]) => first === name))
    : [];
  return { ...(cut.length > 0 && { cut }), ...Object.fromEntries(entries) };
}

export function propertiesOf(schema: unknown): JsonObject {
  const items = fieldOf(schema, 'items');
  return items === undefined ? ((fieldOf(schema, 'properties') ?? {}) as JsonObject) : propertiesOf(items);
}

/** The shortest path to a field of this name that lies further down. */
export function pathTo(name: string, schema: unknown): string | undefined {
  const queue: [string[], unknown][] = [[[], schema]];
  for (const [path, parent] of queue) {
    if (path.at(-1) === name) return path.join('.');
    for (const [key, child] of Object.entries(propertiesOf(parent))) queue.push([[...path, key], child]);
  }
  return undefined;
}

export function pathsIn(fields: string): string[][] {
  const written = fields.split(',').map((path) => path.trim().replaceAll('[]', ''));
  return written.filter(Boolean).map((path) => path.split('.'));
}

/** Judged by the schema and by the data, since a reply may lack a declared field or hold an undeclared one. */
function problemOf(path: readonly string[], value: unknown, schema: unknown): string | undefined {
  let [values, described] = [[value], schema];
  for (const [depth, key] of path.entries()) {
    const present = values
      .flat(Number.POSITIVE_INFINITY as 1)
      .filter((one) => one !== null && one !== undefined);
    const known = new Set(Object.keys(propertiesOf(described)));
    for (const record of present.filter(isRecord)) for (const name of Object.keys(record)) known.add(name);
    if (!known.has(key) && known.size + present.length > 0) {
      const guess = [...path.slice(0, depth), pathTo(key, described) ?? nearest(key, known)].join('.');
      const advice =
        known.size > 0
          ? `Did you mean ${guess}? There are: ${firstFew([...known], MOST_NAMED)}.`
          : 'What is there has no fields.';
      return `${FIELDS_ARGUMENT}: there is no field ${quote(path.join('.'))}. ${advice}`;
    }
    values = present.map((one) => fieldOf(one, key));
    described = fieldOf(propertiesOf(described), key);
  }
  return undefined;
}

export function trimmed({ listing, tool, control }: Trimming, result: JsonObject): JsonObject {
  const field = tool.output.list ?? tool.output.as;
  const paths = pathsIn(control.fields ?? '');
  if (paths.length === 0 || field === undefined || !Object.hasOwn(result, field)) return result;
  const schema = valueAt(listing.outputSchema, ['properties', field]);
  const problems = paths.flatMap((path) => problemOf(path, result[field], schema) ?? []);
  if (problems.length === 0) return { ...result, [field]: kept(result[field], paths) };
  if (listing.annotations.readOnlyHint) throw new ToolError('invalid-input', problems.join('\n'));
  // The write is done, and must not look as if it had failed.
  return { ...result, warnings: [result.warnings ?? [], problems].flat() };
}
