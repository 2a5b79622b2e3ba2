// What each part of `init` hands to propose.ts.
import { valueAt } from '../load/pointer.js';
import type { Operation } from '../model/model.js';
import type { Section } from './yaml.js';

/** Something for a person to look at. The summary adds the names of the files. */
export interface Doubt {
  sentence: string;
  /** The operations whose files say more. Without any, it is server.yaml. */
  operations?: Operation[];
}

export interface Advice {
  /** Paragraphs of server.yaml. */
  server?: Section[];
  /** Paragraphs of each operation's file. */
  operations?: ReadonlyMap<Operation, Section[]>;
  /** For the summary: a short sentence each, with counts. */
  covered: string[];
  doubts?: Doubt[];
}

/** Its operationId or, where that is missing or had to be respelled, its method and path. */
export function nameOf({ id, at, endpoint }: Operation): string {
  const isOwn = valueAt(at.source.value, [...at.pointer, 'operationId']) === id;
  return isOwn ? id : `${endpoint.method} ${at.pointer[1]}`;
}

/** Leaves out the operations for which there is nothing to say. */
export function sectionsBy(
  operations: readonly Operation[],
  sectionsOf: (operation: Operation) => Section[] | undefined,
): Map<Operation, Section[]> {
  const all = operations.map((operation) => [operation, sectionsOf(operation) ?? []] as const);
  return new Map(all.filter(([, sections]) => sections.length > 0));
}
