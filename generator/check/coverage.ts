import path from 'node:path';
import type { Diagnostics } from '../diagnostics.js';
import { startOf } from '../load/positions.js';
import { type Model, routeOf, type ToolModel, writesOf } from '../model/model.js';
import type { Scope } from '../model/scope.js';

/** With a server.yaml, a new upstream operation is a decision to make, not a tool that appears. */
export function checkCoverage({ operations, tools, serverUses }: Model, { index, server }: Scope): void {
  const used = new Set([
    ...serverUses,
    ...tools.flatMap(({ covers }) => covers),
    ...operations.flatMap(({ current, undoUses }) => [...undoUses, ...(current ? [current.operation] : [])]),
  ]);
  for (const operation of operations.filter(({ id }) => !used.has(id))) {
    const { id } = operation;
    if (index.leftOut.has(id)) {
      if (index.mentioned.has(id)) continue;
      index.files
        .get(id)
        ?.at.warning(
          'idle-override',
          `${id} is left out: this file gives it no tool, and nothing uses it.`,
          'Add "tools", or remove the file.',
          { topic: 'idle-override', name: id },
        );
    } else if (server.unlisted !== 'tool')
      operation.at.error(
        'uncovered-operation',
        `${operation.id} (${routeOf(operation)}) is not a tool, is not used by one, and is not excluded.`,
        `Give it "tools" in ${operation.id}.yaml, or list it under "exclude" in server.yaml with the reason.`,
        { topic: 'uncovered-operation', name: id },
      );
  }
}

export function checkUndoIsDeclared(tools: ToolModel[], scope: Scope): void {
  for (const operation of new Set(tools.flatMap(writesOf))) {
    if (operation.undo) continue;
    (scope.index.files.get(operation.id)?.at ?? operation.at).error(
      'missing-undo',
      `${operation.id} does not say how it is undone, though other writes do.`,
      `Add "undo" to ${operation.id}.yaml, with restore, inverse, or none and the reason.`,
      { topic: 'missing-undo', name: operation.id },
    );
  }
}

/** A handler or a hook that nothing loads would silently guard nothing. */
export function checkScripts(
  { overrides, index }: Scope,
  tools: ToolModel[],
  diagnostics: Diagnostics,
): void {
  const loaded = new Set([
    'server.hooks.ts',
    ...index.hookFiles.values(),
    ...tools.map(({ handler }) => handler?.file),
  ]);
  const meant = new Set(tools.map(({ listing }) => `${listing.name}.ts`));
  for (const script of overrides.scripts) {
    if (loaded.has(script) || !(meant.has(script) || /\.hooks?\.ts$/i.test(script))) continue;
    const hint = meant.has(script)
      ? 'Add "handler: true" to the tool, or remove this file.'
      : "Hooks go in <name>.hooks.ts, beside the operation's <name>.yaml.";
    diagnostics.error(
      startOf(path.join(overrides.folder, script)),
      'unused-script',
      'Nothing loads this file.',
      hint,
    );
  }
  const stems = new Set(['server', ...index.names(), ...tools.map(({ listing }) => listing.name)]);
  for (const file of overrides.unread) {
    const [, stem = '', ending = ''] = /^(?:.*\/)?([^.]*)(.*)$/s.exec(file) ?? [];
    const isNested = file.includes('/');
    const looksMeant = isNested
      ? /^\.(?:ya?ml|hooks\.ts)$/i
      : /^(?:\.hooks|\.ya?ml|\.ts)?(?:\.(?:txt|json|toml|[cm]?[jt]s))?$/i;
    if (!(stems.has(stem) && looksMeant.test(ending)) && !/\.ya?ml\.txt$/i.test(file)) continue;
    diagnostics.error(
      startOf(path.join(overrides.folder, file)),
      'not-an-override',
      'This file would be ignored.',
      isNested
        ? 'Move it up: overrides lie in one folder.'
        : 'Overrides end in .yaml, and handlers and hooks in .ts.',
    );
  }
}
