import type { At } from '../at.js';
import type { Loaded, Overrides } from '../overrides/load.js';
import type { OperationFile } from '../overrides/operation-file.js';
import type { RawOperation } from './spec-reader.js';

/** Finds the operation that an override names, and the files that belong to each. */
export class OperationIndex {
  readonly files = new Map<string, Loaded<OperationFile>>();
  readonly hookFiles = new Map<string, string>();
  readonly excluded = new Set<string>();
  /** A file names no operation, so what it says is missing from the model. */
  hasOrphans = false;
  readonly #byName = new Map<string, RawOperation[]>();

  constructor(operations: RawOperation[], overrides: Overrides) {
    for (const operation of operations) {
      const { id, operationId, method, path } = operation;
      for (const name of new Set([operationId ?? id, id, `${method} ${path}`])) {
        this.#byName.set(name, [...(this.#byName.get(name) ?? []), operation]);
      }
    }
    for (const name of Object.keys(overrides.server?.value.exclude ?? {})) {
      const id = overrides.server && this.idOf(name, overrides.server.at.in('exclude', name));
      if (id !== undefined) this.excluded.add(id);
    }
    for (const file of overrides.operations) this.#assign(file, overrides.scripts);
  }

  names(): Iterable<string> {
    return this.#byName.keys();
  }

  idOf(name: string, at: At): string | undefined {
    const route = name.trim().replace(/^(\w+)\s+(?=\/)/, (_, method: string) => `${method.toUpperCase()} `);
    const [found, other] = this.#byName.get(route) ?? [];
    if (!found) return at.unknown('operation', name, this.#byName.keys());
    if (!other) return found.id;
    const hint = `Name it by method and path, as in "operation: ${found.method} ${found.path}".`;
    return at.error('ambiguous-operation', `Several operations have the id ${JSON.stringify(name)}.`, hint);
  }

  #assign(file: Loaded<OperationFile>, scripts: ReadonlySet<string>): void {
    const { stem, value, at } = file;
    const id = this.idOf(value.operation ?? stem, at.in('operation'));
    if (id === undefined) {
      this.hasOrphans = true;
      return;
    }
    const other = this.files.get(id);
    if (other)
      at.error(
        'duplicate-override',
        `${other.at.source.file} is for the same operation.`,
        'Join the two files.',
      );
    else if (this.excluded.has(id))
      at.error('excluded-operation', `server.yaml excludes ${id}.`, 'Remove this file, or the exclusion.');
    else this.files.set(id, file);
    if (scripts.has(`${stem}.hooks.ts`)) this.hookFiles.set(id, `${stem}.hooks.ts`);
  }
}
