import type { MenuOf } from '../runtime/tool.js';
import { type ListedRule, listedResources } from './menu/listed-resources.js';
import { offeredPrompts, type PromptRule } from './menu/prompts.js';

export interface MenuRule {
  prompts: PromptRule[];
  listed: ListedRule[];
}

export function declaredMenu({ prompts, listed }: MenuRule): MenuOf {
  return (source) => ({ ...offeredPrompts(prompts, source), ...listedResources(listed, source) });
}
