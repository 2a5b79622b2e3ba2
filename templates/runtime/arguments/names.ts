// Which names a call may use.
import type { JsonObject, ToolListing } from '../contract.js';
import { looseName, nearest } from '../nearest.js';
import { CONFIRM_ARGUMENT, CONTROL_ARGUMENTS, SKIP_ARGUMENT, TOKEN_ARGUMENT, type Tool } from '../tool.js';

const MOST_UNKNOWN = 7;
const MOST_NAMED = 30;
/** A caller who gives one of these counts on a safeguard that the tool may lack. */
const NEVER_FIELDS = [...CONTROL_ARGUMENTS, 'expected_version'].map(looseName);

/** A mistaken name stands for an argument that is still missing, and rarely for one of the pipeline's own. */
function likely(mistaken: string, known: string[], given: JsonObject): string[] {
  const isControl = (name: string): boolean =>
    [CONFIRM_ARGUMENT, TOKEN_ARGUMENT, SKIP_ARGUMENT].includes(name) && !/confirm|token|skip/i.test(mistaken);
  const missing = known.filter((name) => !isControl(name) && !Object.hasOwn(given, name));
  return missing.length > 0 ? missing : known;
}

/** Why an open body does not take this as another field. It would get past the checks of its namesake. */
function objectionTo(
  name: string,
  known: string[],
  { except }: NonNullable<Tool['open']>,
): string | undefined {
  const isAlike = (other: string): boolean => looseName(other) === looseName(name);
  const meant = known.find(isAlike);
  if (meant !== undefined) return `Did you mean ${meant}?`;
  if (except.some(isAlike)) return 'That field is set by the tool, or by an argument of another name.';
  if (NEVER_FIELDS.some(isAlike) || name === '__proto__') return 'This tool has no such option.';
  return undefined;
}

export function unknownNameProblems(listing: ToolListing, given: JsonObject, open: Tool['open']): string[] {
  const known = Object.keys(listing.inputSchema.properties ?? {});
  const unknown = Object.keys(given).filter(
    (name) => !known.includes(name) && (!open || objectionTo(name, known, open) !== undefined),
  );
  if (unknown.length === 0) return [];
  const problems = unknown.slice(0, MOST_UNKNOWN).map((name) => {
    const advice = open
      ? objectionTo(name, known, open)
      : known.length > 0 && `Did you mean ${nearest(name, likely(name, known, given))}?`;
    return [`Unknown argument ${JSON.stringify(name.slice(0, 80))}.`, advice].filter(Boolean).join(' ');
  });
  const takes = `It takes: ${known.join(', ') || 'no arguments'}${open ? ', and other fields of the body' : ''}.`;
  return known.length > MOST_NAMED ? problems : [...problems, takes];
}

/** The arguments that an open body takes beside its listed fields. */
export function otherFields({ open, arguments: listed = {} }: Tool, args: JsonObject): [string, unknown][] {
  return open ? Object.entries(args).filter(([name]) => !Object.hasOwn(listed, name)) : [];
}
