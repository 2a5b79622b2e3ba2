import {
  PLACEHOLDER,
  type PromptArgument,
  type PromptRule,
  TODAY,
} from '../../templates/policies/menu/prompts.js';
import type { At } from '../at.js';
import type { PromptOverride } from '../overrides/menu.js';
import { kindNamed, type MenuScope, toolNamed } from './menu-scope.js';

export function promptOf(name: string, prompt: PromptOverride, at: At, scope: MenuScope): PromptRule {
  for (const [index, tool] of prompt.tools.entries()) toolNamed(tool, at.in('tools', index), scope);
  for (const [, word = ''] of prompt.text.matchAll(/`([\w-]+)`/g)) {
    if (!scope.tools.has(word) || prompt.tools.includes(word)) continue;
    at.in('text').error(
      'unlisted-tool',
      `The text names ${word}, so the prompt would be offered where that tool is hidden.`,
      'Add it to "tools".',
    );
  }
  const declared = prompt.arguments ?? {};
  const known = [...Object.keys(declared), TODAY];
  const used = new Set([...prompt.text.matchAll(PLACEHOLDER)].map(([, key = '']) => key));
  for (const key of used) if (!known.includes(key)) at.in('text').unknown('argument', key, known);
  const taken = Object.entries(declared).map(([key, argument]): PromptArgument => {
    const here = at.in('arguments', key);
    if (!used.has(key))
      here.error('unused-argument', `The text does not use ${key}.`, `Write {${key}} in it, or remove this.`);
    return {
      name: key,
      description: argument.description,
      default: argument.default?.toString(),
      record:
        argument.record === undefined ? undefined : completing(argument.record, here.in('record'), scope),
    };
  });
  return { ...prompt, name, arguments: taken, text: prompt.text.trim() };
}

function completing(name: string, at: At, scope: MenuScope): PromptArgument['record'] {
  const kind = kindNamed(name, at, scope);
  if (!kind) return undefined;
  if (kind.list !== undefined && kind.key.length <= 1) return { kind: name, id: kind.id };
  return at.error(
    'no-list',
    `The names of "${name}" cannot be listed.`,
    'Use a record that has a "list" and lies below no other.',
  );
}
