import type { JsonObject, Menu } from '../../runtime/contract.js';
import { ToolError } from '../../runtime/errors.js';
import { valueAt } from '../../runtime/paths.js';
import type { MenuSource } from '../../runtime/tool.js';
import { oneLine, shortened } from '../../runtime/words.js';
import { completionOf, NO_COMPLETION } from './completion.js';

export const TYPED = '{text}';
const LONGEST_NAME = 120;
/** A completion goes into the URI as it is, so it ends in the id: `Lease 2021 (id 4f2a)`. */
const COMPLETED = /^.* \(id (.+)\)$/;
/** Nothing in these has a meaning in a search grammar, once it is between quotes. */
const PLAIN_WORDS = /[\p{L}\p{N}][\p{L}\p{M}\p{N} ]*/gu;

export interface ListCall {
  tool: string;
  with: JsonObject;
  /** The field of its result that holds the records. */
  list: string;
}

export interface ListedRule {
  resource: string;
  uriTemplate: string;
  variable: string;
  mimeType?: string | undefined;
  /** The tool that reads one, unless a hook does. */
  tool?: string | undefined;
  id: string;
  name: string[];
  recent: ListCall;
  search?: ListCall | undefined;
}

interface Named {
  id: string;
  name: string;
}

export function listedResources(
  rules: ListedRule[],
  source: MenuSource,
): Pick<Menu, 'recentResources' | 'completeResource' | 'withIds'> {
  const offered = rules.filter(({ tool, recent }) =>
    [tool ?? recent.tool, recent.tool].every(source.isVisible),
  );

  async function read(rule: ListedRule, call: ListCall, signal: AbortSignal): Promise<Named[]> {
    const items = valueAt(await source.readTool(call.tool, call.with, signal), call.list) as JsonObject[];
    return items.map((item) => {
      const id = valueAt(item, rule.id);
      if (id === undefined || id === null)
        throw new ToolError('upstream-unavailable', `${call.tool} gave a record without its "${rule.id}".`);
      const names = rule.name.map((field) => oneLine(String(valueAt(item, field) ?? '')).trim());
      return { id: String(id), name: names.find(Boolean) ?? `${rule.resource} ${id}` };
    });
  }

  return {
    async recentResources(signal) {
      const lists = offered.map(async (rule) =>
        (await read(rule, rule.recent, signal)).map(({ id, name }) => ({
          uri: rule.uriTemplate.replace(`{${rule.variable}}`, encodeURIComponent(id)),
          name: shortened(name, LONGEST_NAME),
          mimeType: rule.mimeType,
        })),
      );
      return (await Promise.all(lists)).flat();
    },

    async completeResource(uriTemplate, typed, signal) {
      const rule = offered.find((listed) => listed.uriTemplate === uriTemplate);
      if (!rule) return NO_COMPLETION;
      const search =
        rule.search && source.isVisible(rule.search.tool) ? searchFor(rule.search, typed) : undefined;
      // A recent record may be missing from a search whose index lags.
      const calls = search ? [rule.recent, search] : [rule.recent];
      const found = (await Promise.all(calls.map((call) => read(rule, call, signal)))).flat();
      return completionOf(
        found.map(({ id, name }) => ({ name, value: `${inUri(name)} (id ${id})` })),
        typed,
      );
    },

    withIds(resource, variables) {
      const variable = rules.find((rule) => rule.resource === resource)?.variable ?? '';
      const id = COMPLETED.exec(variables[variable] ?? '')?.[1];
      return id === undefined ? variables : { ...variables, [variable]: id };
    },
  };
}

/** The app is asked for the longest run of plain words. What it finds is then held against all that was typed. */
function searchFor(call: ListCall, typed: string): ListCall | undefined {
  const runs = (typed.match(PLAIN_WORDS) ?? []).map((run) => [...run].slice(0, LONGEST_NAME).join('').trim());
  const [words] = runs.sort((a, b) => b.length - a.length);
  if (words === undefined) return undefined;
  const filled = Object.entries(call.with).map(([name, value]) => [
    name,
    typeof value === 'string' ? value.replaceAll(TYPED, words) : value,
  ]);
  return { ...call, with: Object.fromEntries(filled) };
}

/** Some clients put a completion into the URI without escaping it. */
function inUri(name: string): string {
  return shortened(name.replace(/\s*[/?#%,][\s/?#%,]*/g, ' ').trim(), LONGEST_NAME);
}
