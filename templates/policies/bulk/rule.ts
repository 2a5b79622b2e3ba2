import type { JsonObject } from '../../runtime/contract.js';
import type { Derived, Operation, RecordKind, Target } from '../../runtime/operation.js';
import type { Handler } from '../../runtime/tool.js';
import type { ApiRequest } from '../../runtime/upstream/endpoint.js';

export interface BulkArgument {
  name: string;
  role: 'ids' | 'filter' | 'set' | 'add' | 'remove' | 'replace';
  /** The field of the body, or the name of the record's members. */
  field: string;
  /** The kind of record that its values name. */
  record?: string | undefined;
  /** What one item of that list is called. */
  noun?: string | undefined;
  /** Its words in the question, or those for each of its values. */
  says?: string | Record<string, string> | undefined;
}

export interface BulkRule {
  arguments: BulkArgument[];
  /** The read that the filters go to. */
  list?: Derived | undefined;
  /** Fields of the body that always have one value. */
  fixed: string[];
  /** Fields that the app needs even where they do not change. */
  required: string[];
  /** The operation's `prepare` hook may plan writes. */
  prepares?: boolean | undefined;
  says?: string | undefined;
}

/** One call of a bulk tool. */
export interface Job {
  operation: Operation;
  target: Target;
  rule: BulkRule;
  kinds: Readonly<Record<string, RecordKind>>;
  args: JsonObject;
  context: Parameters<Handler>[1];
  /** The write's request, without a record's id. */
  request: ApiRequest;
  filter: ApiRequest | undefined;
  /** The parameters above the records. */
  within: ApiRequest;
}

/** The arguments of these roles that the caller gave. An empty list says nothing. */
export function givenAs({ rule, context }: Job, ...roles: BulkArgument['role'][]): BulkArgument[] {
  return rule.arguments.filter(({ name, role }) => {
    const value = context.given[name];
    return roles.includes(role) && value !== undefined && !(Array.isArray(value) && value.length === 0);
  });
}

export const EDITING = ['set', 'add', 'remove', 'replace'] as const;

/** The names of the tool's arguments of these roles, for advice. */
export function namesOf({ rule }: Job, ...roles: BulkArgument['role'][]): string {
  return rule.arguments
    .filter(({ role }) => roles.includes(role))
    .map(({ name }) => name)
    .join(', ');
}
