import type { RecordKind } from '../../templates/runtime/operation.js';
import type { At } from '../at.js';
import type { ToolModel } from './model.js';

/** What prompts and resources can name. */
export interface MenuScope {
  tools: ReadonlyMap<string, ToolModel>;
  kinds: ReadonlyMap<string, RecordKind>;
  /** A tool may be missing only because its file has a mistake, which is reported there. */
  incomplete: boolean;
}

export function toolNamed(name: string, at: At, { tools, incomplete }: MenuScope): ToolModel | undefined {
  return tools.get(name) ?? (incomplete ? undefined : at.unknown('tool', name, tools.keys()));
}

export function kindNamed(name: string, at: At, { kinds, incomplete }: MenuScope): RecordKind | undefined {
  const kind = kinds.get(name);
  if (!kind) return incomplete ? undefined : at.unknown('record', name, kinds.keys());
  if (kind.name?.length) return kind;
  return at.error(
    'no-name',
    `The record "${name}" has no name to show.`,
    'Give it a "name" under "records".',
  );
}
