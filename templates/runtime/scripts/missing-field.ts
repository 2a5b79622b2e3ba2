// Whether a script may read a field that no record of a result has. It may where the field is merely optional.
import type { Invocation } from '../change/change.js';
import { ToolError } from '../errors.js';
import { nearest } from '../nearest.js';
import { fieldOf, valueAt } from '../paths.js';
import { pathsIn, pathTo, propertiesOf } from '../results/trim.js';
import { FIELDS_ARGUMENT } from '../tool.js';
import { firstFew, quote } from '../words.js';
import type { Miss } from './protocol.js';

/** The server may add these to any result. */
const NOTICES = ['warnings', 'failures', 'unexpected', 'http'];
const MOST_NAMED = 30;

type Named = Pick<Invocation, 'listing' | 'tool'>;

/** True where `fields` decides what the record holds, and did not name this field. */
function isUnasked({ path, key, fields }: Miss, { listing, tool: { output } }: Named): boolean {
  const [top, ...rest] = [...path, key];
  if (path.length === 0 || top !== (output.list ?? output.as)) return false;
  // A tool's own `fields` may have a default, as ours has not.
  if (!fields)
    return (
      path.join() === output.list &&
      !output.trims &&
      valueAt(listing.inputSchema, ['properties', FIELDS_ARGUMENT]) !== undefined
    );
  return !pathsIn(fields).some((asked) => rest.every((name, depth) => (asked[depth] ?? name) === name));
}

export function refuseMissing(miss: Miss, named: Named): void {
  const { name, path, key, present } = miss;
  const { listing, tool } = named;
  const schema = path.reduce<unknown>(
    (parent, step) => fieldOf(propertiesOf(parent), step),
    listing.outputSchema,
  );
  const declared = Object.keys(propertiesOf(schema));
  if (declared.length === 0 || declared.includes(key)) {
    if (!isUnasked(miss, named)) return;
    throw new ToolError(
      'invalid-input',
      `${name} did not fetch ${quote(key)}. Name it in ${FIELDS_ARGUMENT}.`,
    );
  }
  if (path.length === 0 && NOTICES.includes(key)) return;
  const list = path.length === 0 ? tool.output.list : undefined;
  const advice =
    list === undefined
      ? `Did you mean ${pathTo(key, schema) ?? nearest(key, [...present, ...declared])}?`
      : `Its list is in ${list}, and all.${name} gives every item as an array.`;
  const where = path.length === 0 ? `The result of ${name}` : `In the result of ${name}, ${path.join('.')}`;
  throw new ToolError(
    'invalid-input',
    `${where} has no field ${quote(key)}. ${advice} It has: ${firstFew(present, MOST_NAMED)}. To add fields of your own, copy it: { ...record }.`,
  );
}
