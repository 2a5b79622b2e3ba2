import type { At } from '../at.js';
import type { Loaded, Overrides } from '../overrides/load.js';
import type { OperationFile } from '../overrides/operation-file.js';
import type { ServerFile } from '../overrides/server-file.js';
import type { About } from '../source.js';
import { isPattern, matchesOf, mentionsIn, normalName } from './exclusions.js';
import type { RawOperation } from './spec-reader.js';

/** Finds the operation that an override names, and the files that belong to each. */
export class OperationIndex {
  readonly files = new Map<string, Loaded<OperationFile>>();
  readonly hookFiles = new Map<string, string>();
  /** These are no part of the model. */
  readonly excluded = new Set<string>();
  /** A pattern or `unlisted: exclude` covers these. They get no default tool, but stay if an override speaks of them. */
  readonly leftOut = new Set<string>();
  /** Those that an override names, other than in `exclude` and as the subject of their own file. */
  readonly mentioned: ReadonlySet<string>;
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
    if (overrides.server) this.#exclude(operations, overrides.server);
    for (const file of overrides.operations) this.#assign(file, overrides.scripts);
    this.mentioned = new Set(
      mentionsIn(overrides).flatMap((name) => this.#byName.get(name)?.map(({ id }) => id) ?? []),
    );
    for (const id of this.leftOut) if (!this.files.has(id) && !this.mentioned.has(id)) this.excluded.add(id);
  }

  names(): Iterable<string> {
    return this.#byName.keys();
  }

  idOf(name: string, at: At, about?: About): string | undefined {
    const [found, other] = this.#byName.get(normalName(name)) ?? [];
    if (!found) return at.unknown('operation', name, this.#byName.keys(), about);
    if (!other) return found.id;
    const hint = `Name it by method and path, as in "operation: ${found.method} ${found.path}".`;
    return at.error('ambiguous-operation', `Several operations have the id ${JSON.stringify(name)}.`, hint);
  }

  #exclude(operations: RawOperation[], { value, at }: Loaded<ServerFile>): void {
    if (value.unlisted === 'exclude') for (const { id } of operations) this.leftOut.add(id);
    for (const name of Object.keys(value.exclude ?? {})) {
      const where = at.in('exclude', name);
      // A real path may hold a "*".
      if (isPattern(name) && !this.#byName.has(normalName(name))) {
        for (const { id } of matchesOf(name, operations, where)) this.leftOut.add(id);
        continue;
      }
      const id = this.idOf(name, where, { topic: 'stale-exclusion', name });
      if (id !== undefined) this.excluded.add(id);
    }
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
      at.error('excluded-operation', `server.yaml excludes ${id}.`, 'Remove this file, or the exclusion.', {
        topic: 'excluded-operation',
        name: stem,
      });
    else this.files.set(id, file);
    if (scripts.has(`${stem}.hooks.ts`)) this.hookFiles.set(id, `${stem}.hooks.ts`);
  }
}
