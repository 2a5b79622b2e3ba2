import type { Menu } from '../../runtime/contract.js';
import { ToolError } from '../../runtime/errors.js';
import type { RecordId } from '../../runtime/handler.js';
import { valueAt } from '../../runtime/paths.js';
import type { MenuSource } from '../../runtime/tool.js';
import { quote } from '../../runtime/words.js';
import { completionOf, NO_COMPLETION } from './completion.js';

export const PLACEHOLDER = /\{([a-z][a-z0-9_]*)\}/g;
/** A placeholder that no argument fills: a model often does not know the date. */
export const TODAY = 'today';
const LONGEST_VALUE = 500;

export interface PromptArgument {
  name: string;
  description: string;
  /** Without one, the argument is required. */
  default?: string | undefined;
  /** The records whose names complete it. */
  record?: { kind: string; id: string } | undefined;
}

export interface PromptRule {
  name: string;
  title: string;
  description: string;
  arguments: PromptArgument[];
  tools: string[];
  text: string;
}

export function offeredPrompts(
  rules: PromptRule[],
  source: MenuSource,
): Pick<Menu, 'prompts' | 'promptText' | 'completePrompt'> {
  const offered = rules.filter(({ tools }) => tools.every(source.isVisible));
  const named = (name: string): PromptRule => {
    const rule = offered.find((prompt) => prompt.name === name);
    if (rule) return rule;
    const names = offered.map((prompt) => prompt.name).join(', ');
    throw new ToolError('not-found', `Unknown prompt: ${quote(name)}. This server has: ${names || 'none'}.`);
  };
  return {
    prompts: () =>
      offered.map(({ name, title, description, arguments: taken }) => ({
        name,
        title,
        description,
        arguments: taken.map(({ name, description, default: preset }) => ({
          name,
          description: preset === undefined ? description : `${description} Default: ${preset}`,
          required: preset === undefined,
        })),
      })),

    promptText(name, given) {
      const rule = named(name);
      const values = valuesOf(rule, given);
      return rule.text.replace(PLACEHOLDER, (_, key: string) => values.get(key) ?? today());
    },

    async completePrompt(name, argument, typed, signal) {
      const record = named(name).arguments.find((taken) => taken.name === argument)?.record;
      const set =
        record && (await source.withContext(signal, async ({ records }) => records[record.kind]?.list()));
      if (!record || !set) return NO_COMPLETION;
      const paths = set.all.map((row) => set.pathOf(valueAt(row, record.id) as RecordId)).sort();
      return completionOf(
        paths.map((path) => ({ name: path, value: path })),
        typed,
      );
    },
  };
}

/** A value stands in quotes that it cannot break out of, and is never cut or tidied: it may be a record's name. */
function valuesOf(rule: PromptRule, given: Record<string, string>): Map<string, string> {
  const refusal = (problem: string): ToolError =>
    new ToolError('invalid-input', `The prompt ${rule.name} ${problem}`);
  const names = rule.arguments.map(({ name }) => name);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw refusal(`has no argument ${quote(unknown)}. It takes: ${names.join(', ') || 'none'}.`);
  const written = new Map(Object.entries(given));
  return new Map(
    rule.arguments.map(({ name, description, default: preset }) => {
      const value = written.get(name)?.trim() || preset;
      if (value === undefined) throw refusal(`needs ${name}. ${description}`);
      if (value.length > LONGEST_VALUE) throw refusal(`takes up to ${LONGEST_VALUE} characters for ${name}.`);
      return [name, /^\d+$/.test(value) ? value : JSON.stringify(value)];
    }),
  );
}

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
