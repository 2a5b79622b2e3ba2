import { isDeepStrictEqual } from 'node:util';
import { readCurrent, touchedBy } from '../runtime/call/step.js';
import { PlannedWrite } from '../runtime/change/writes.js';
import type { JsonObject } from '../runtime/contract.js';
import { ToolError } from '../runtime/errors.js';
import { fingerprint } from '../runtime/fingerprint.js';
import type { Context } from '../runtime/handler.js';
import { isRecord } from '../runtime/json.js';
import type { Current, UndoPolicy } from '../runtime/operation.js';
import { buildFrom, formatPath, pick, takeFrom, type ValueSource } from '../runtime/paths.js';
import type { ApiRequest } from '../runtime/upstream/endpoint.js';

function skip(reason: string): ToolError {
  return new ToolError('invalid-input', reason);
}

function editedSince(): ToolError {
  return skip('It was edited since, so it was left alone.');
}

function printOf(record: unknown, fields: string[]): string {
  return fingerprint(pick(record, fields).value);
}

function leavesOf(value: unknown, path: string[]): string[] {
  if (!isRecord(value)) return value === undefined || path.length === 0 ? [] : [formatPath(path)];
  const inner = Object.entries(value).flatMap(([name, child]) => leavesOf(child, [...path, name]));
  return inner.length > 0 || path.length === 0 ? inner : [formatPath(path)];
}

export function cannotUndo(reason: string): UndoPolicy {
  return { obstacle: () => reason };
}

interface Earlier {
  target: ApiRequest;
  fields: string[];
  values: JsonObject;
  /** A fingerprint of the new values, so that the journal holds only the earlier text. */
  sent: string;
}

/** Undo sends the earlier values of the touched fields through the same operation. */
export function restoreFields({ caveat }: { caveat?: string } = {}): UndoPolicy {
  return {
    caveat,
    restores: true,
    obstacle(subject) {
      const { operation, request, current } = subject;
      if (current === undefined) return undefined;
      // An app that merges objects itself would keep a new key, whatever undo sent.
      const { missing } = pick(current, operation.merge ? touchedBy(subject) : leavesOf(request.body, []));
      return missing.length === 0 ? undefined : `The app does not show the earlier ${missing.join(', ')}.`;
    },
    before(subject): Earlier {
      const { path, query, body } = subject.request;
      const fields = touchedBy(subject);
      return {
        target: { path, query },
        fields,
        values: pick(subject.current, fields).value,
        sent: printOf(body, fields),
      };
    },
    // The app may have tidied what it was sent.
    async after(subject, reply, context) {
      const fields = touchedBy(subject);
      const { current } = subject.operation;
      const complete = pick(reply, fields).missing.length === 0;
      return printOf(
        complete || !current ? reply : await readCurrent(current, subject.request, context),
        fields,
      );
    },
    async revert({ endpoint, current }, { before, after }, context) {
      const { target, fields, values, sent } = before as Earlier;
      const record = await context.orMissing(readCurrent(current as Current, target, context));
      if (record === undefined) throw skip('It no longer exists.');
      const now = pick(record, fields).value;
      if (isDeepStrictEqual(now, values)) return [];
      if ([sent, after].includes(fingerprint(now))) {
        const write = new PlannedWrite(endpoint.id, { ...target, body: values }, { seen: record });
        write.replaces = true;
        return [write];
      }
      if (fingerprint(now) === fingerprint(values)) return [];
      throw editedSince();
    },
  };
}

interface InverseRule {
  operation: string;
  with: Record<string, ValueSource>;
  /** The inverse deletes, so a record that is already gone needs nothing. */
  deletes?: boolean;
  caveat?: string;
}

interface Opposite {
  request?: ApiRequest | undefined;
  /** A fingerprint of the watched fields. */
  watched?: string | undefined;
}

/** Undo sends another operation. */
export function inverseWrite(rule: InverseRule, watch?: { fields: string[]; current: Current }): UndoPolicy {
  const requestFrom = (scope: object): ApiRequest | undefined => {
    const fromReply = Object.values(rule.with).filter(
      (source) => typeof source === 'string' && /^reply\b/.test(source),
    );
    return fromReply.every((source) => takeFrom(scope, source) !== undefined)
      ? buildFrom(scope, rule.with)
      : undefined;
  };
  const watchedNow = async (request: ApiRequest, context: Context): Promise<string | undefined> => {
    const record = watch && (await context.orMissing(readCurrent(watch.current, request, context)));
    return watch && record ? printOf(record, watch.fields) : undefined;
  };
  return {
    caveat: rule.caveat,
    obstacle: () => undefined,
    before: ({ request, current }): Opposite => ({
      request: requestFrom({ ...request, current }),
      watched: watch && current !== undefined ? printOf(current, watch.fields) : undefined,
    }),
    async after({ request, current }, reply, context): Promise<Opposite> {
      const opposite = requestFrom({ ...request, current, reply });
      return { request: opposite, watched: opposite && (await watchedNow(opposite, context)) };
    },
    async revert(_, saved, context) {
      const [before, after] = [saved.before as Opposite, saved.after as Opposite | undefined];
      const request = after?.request ?? before.request;
      // Without proof of what happened, the opposite write could duplicate or remove the wrong thing.
      if (!request || (!after && before.watched === undefined)) {
        throw skip('What became of this write was not recorded, so check the record and change it by hand.');
      }
      if (watch) {
        if (before.watched !== undefined && before.watched === after?.watched) return [];
        const now = await watchedNow(request, context);
        if (now === undefined && rule.deletes) return [];
        if (now === undefined) throw skip('It no longer exists.');
        if (now === before.watched) return [];
        if (after && now !== after.watched) throw editedSince();
      }
      return [new PlannedWrite(rule.operation, request)];
    },
  };
}

/** The operation's `revert` hook plans the undo. */
export function revertedByHook({ caveat }: { caveat?: string } = {}): UndoPolicy {
  return { caveat, obstacle: () => 'Its hooks have no revert.' };
}
