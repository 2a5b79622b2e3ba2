// Proposes `records`, and with them each write's read, merge and undo. What is doubtful becomes a comment.
import { parsePath } from '../../templates/runtime/paths.js';
import { count } from '../../templates/runtime/words.js';
import { addressFromCreate, addressFromWrite, idParameter } from '../model/addresses.js';
import { type Catalogs, isWrite, type Model, type Operation } from '../model/model.js';
import { declaredFields } from '../model/schema-paths.js';
import type { RecordOverride } from '../overrides/record.js';
import { type Advice, type Doubt, nameOf } from './advice.js';
import { type MergeProposal, mergeFor } from './merge.js';
import {
  createDoubt,
  needsOnlyKey,
  readDoubt,
  versionParameter,
  worksWithoutRecord,
} from './record-doubts.js';
import { idField, keyFields, kindNames, nameField, setFields, signsOfUse } from './record-keys.js';
import { restoreFor } from './restore.js';
import { bodyFields, type Family, familiesOf, PAGING_PARAMETER, queryNames, type Role } from './routes.js';
import type { Section } from './yaml.js';

const NO_UNDO = 'This server knows no way to take it back.';

export interface RecordAdvice extends Advice {
  /** The `current` of each write that gets one. */
  reads: Map<Operation, Operation>;
}

interface Found extends Family {
  id: string | undefined;
  keys: Record<string, string>;
  merges: Map<Operation, MergeProposal | undefined>;
  /** The writes that were left out, each with the reason. */
  declined: { write: Operation; role: Role; reason: string }[];
}

/** Keeps the writes that the record's policies are sure to suit. */
function sifted(family: Family, catalogs: Catalogs): Found {
  const { get } = family;
  const id = idField(get, catalogs);
  const key = id ?? 'id';
  const declined: Found['declined'] = [];
  const sure = (
    role: Role,
    writes: Operation[],
    doubtOf: (write: Operation) => string | undefined,
  ): Operation[] =>
    writes.filter((write) => {
      const reason = doubtOf(write);
      if (reason !== undefined) declined.push({ write, role, reason });
      return reason === undefined;
    });
  const shown = declaredFields(get.reply, catalogs.replies);
  const editing = family.update.filter((write) =>
    [...bodyFields(write, catalogs).keys()].some((name) => shown.has(name)),
  );
  const update = sure('update', editing, (write) => readDoubt(write, get, key, catalogs));
  const isPlain = (write: Operation): number => Number(needsOnlyKey(write, get, key, catalogs));
  const removers = sure('delete', family.delete, (write) => readDoubt(write, get, key, catalogs)).sort(
    (one, other) => isPlain(other) - isPlain(one),
  );
  const keys = keyFields(family, key, catalogs);
  const [remover] = removers;
  const create = sure('create', remover ? family.create : [], (write) => {
    const { sources, missing } = addressFromCreate(get, write, { id: key, keys }, catalogs);
    if (
      Object.values(sources).some((source) => source.startsWith('reply.')) &&
      declaredFields(write.reply, catalogs.replies).size === 0
    )
      return 'the spec does not say what it replies with';
    if (missing.length > 0) return `its reply does not give ${missing.join(', ')} of ${get.id}`;
    return remover && !isPlain(remover) ? `${remover.id} needs more than a key` : createDoubt(write, family);
  });
  const merges = update.map((write) => {
    const sources = Object.values(addressFromWrite(get, write, key, catalogs).sources).map(parsePath);
    const picks = sources.flatMap(([place, name]) => (place === 'body' ? String(name) : []));
    return [write, mergeFor(write, family, picks, catalogs)] as const;
  });
  const kept = { ...family, create, update, delete: removers };
  return { ...kept, id, keys: keyFields(kept, key, catalogs), merges: new Map(merges), declined };
}

function entryOf(found: Found, catalogs: Catalogs): RecordOverride {
  const { get, list, create, id, keys } = found;
  const names = (operations: Operation[]): string | string[] | undefined =>
    operations.length > 1 ? operations.map(nameOf) : operations[0] && nameOf(operations[0]);
  const filled = <Value extends object>(value: Value): Value | undefined =>
    Object.keys(value).length > 0 ? value : undefined;
  const isWhole = list && queryNames(list).every((name) => PAGING_PARAMETER.test(name));
  return {
    get: nameOf(get),
    ...(list && idParameter(get) && (isWhole ? { list: nameOf(list) } : { searches: [nameOf(list)] })),
    create: names(create),
    update: names(found.update),
    delete: names(found.delete),
    id: id === 'id' ? undefined : id,
    keys: filled(keys),
    name: nameField(get, catalogs),
    sets: filled(setFields(found, catalogs)),
    watch: create.length > 0 ? filled(signsOfUse(get, catalogs)) : undefined,
    restore: filled(restoreFor(found, found.merges, catalogs)),
  };
}

function ownSections(write: Operation, found: Found, family: Family, catalogs: Catalogs): Section[] {
  const sections: Section[] = [];
  if (worksWithoutRecord(write, family, catalogs)) {
    const { sources } = addressFromWrite(found.get, write, found.id ?? 'id', catalogs);
    const renamed = Object.entries(sources).filter(([path, source]) => path !== source);
    const current = {
      operation: nameOf(found.get),
      with: renamed.length > 0 ? Object.fromEntries(renamed) : undefined,
      optional: true,
    };
    sections.push({
      comment: ['It may work where the read finds no record, and then goes as it was given.'],
      value: { current },
    });
  }
  const merge = found.merges.get(write);
  if (merge) {
    const { atRisk, ...lists } = merge;
    sections.push({
      comment: [
        'It may reset what it is not given, so what the caller leaves out is sent back from the record.',
        ...(atRisk.length > 0
          ? [
              `REVIEW: the read does not give these as they are sent, so an update may erase them: ${atRisk.join(', ')}.`,
            ]
          : []),
      ],
      value: { merge: Object.fromEntries(Object.entries(lists).filter(([, paths]) => paths.length > 0)) },
    });
  }
  const version = found.update.includes(write) && versionParameter(write);
  if (version)
    sections.push({
      comment: [`Undo would have to fill in ${version}.`],
      value: { undo: { none: 'It needs the version that the caller has seen.' } },
    });
  return sections;
}

function serverSections(records: Record<string, RecordOverride>, all: Found[], canUndo: boolean): Section[] {
  const declined = all.flatMap((found) => found.declined);
  const sections: (Section | false)[] = [
    Object.keys(records).length > 0 && {
      comment: [
        'What the operations act on. An update or a delete reads its record first, and questions name it.',
        'Undo takes back an update with the earlier values, and a create with the delete.',
      ],
      value: { records },
    },
    declined.length > 0 && {
      comment: [
        'REVIEW: these look like writes of a record, and were left as they are. Add each that you know to be safe.',
        ...declined.map(({ write, role, reason }) => `- ${role}: ${nameOf(write)}, since ${reason}.`),
      ],
    },
    canUndo && { comment: ['What every other write says of its undo.'], value: { undo: { none: NO_UNDO } } },
    canUndo && {
      comment: [
        'An edit that fills an empty field says that undo may not empty it again.',
        'Remove this once you have seen the app store null and "".',
      ],
      value: { mayIgnoreEmpty: true },
    },
  ];
  return sections.filter((section) => section !== false);
}

function envelopeOf(families: Family[], { replies }: Catalogs): string | undefined {
  const all = families.map(({ get }) => declaredFields(get.reply, replies));
  const wraps = (name: string): boolean =>
    all.filter((fields) => fields.has(name) && !fields.has('id')).length > all.length / 2;
  return ['data', 'result', 'response'].find(wraps);
}

export function proposeRecords(model: Model): RecordAdvice {
  const { catalogs } = model;
  const families = familiesOf(model);
  const all = families.map((family) => sifted(family, catalogs));
  const kept = all.filter((found) => found.update.length + found.delete.length > 0);
  const kinds = kindNames(kept, catalogs);
  const records = Object.fromEntries(kept.map((found, index) => [kinds[index], entryOf(found, catalogs)]));
  const reads = new Map<Operation, Operation>();
  const operations = new Map<Operation, Section[]>();
  for (const [index, found] of all.entries()) {
    for (const write of [...found.update, ...found.delete]) {
      reads.set(write, found.get);
      operations.set(write, ownSections(write, found, families[index] as Family, catalogs));
    }
  }

  const writes = model.operations.filter(isWrite);
  const creates = kept.flatMap(({ create }) => create);
  const updates = kept.flatMap(({ update }) => update);
  const undone = creates.length + updates.filter((write) => !versionParameter(write)).length;
  const merges = kept.flatMap((found) => [...found.merges].filter(([, merge]) => merge));
  const erasing = merges.flatMap(([write, merge]) => (merge?.atRisk.length ? write : []));
  const declined = all.flatMap((found) => found.declined).length;
  const readsByPost = writes.filter(({ endpoint }) =>
    /[/.:](?:get|info|list|search)$/.test(endpoint.path),
  ).length;
  const envelope = envelopeOf(families, catalogs);
  const doubts: (Doubt | false)[] = [
    envelope !== undefined && {
      sentence: `Replies seem to be wrapped in "${envelope}", which hides their fields. Set "envelope", and add each "update".`,
    },
    erasing.length > 0 && {
      sentence: `${count(erasing.length, 'update')} may still erase a field.`,
      operations: erasing,
    },
    declined > 0 && {
      sentence: `${count(declined, 'write')} may belong to a record, but got no policy from it.`,
    },
    kept.length === 0 &&
      readsByPost > 0 && {
        sentence: `${count(readsByPost, 'write')} may only read, by the path. Give each "effect: read" in a file of its own.`,
        operations: [],
      },
  ];
  return {
    server: serverSections(records, all, creates.length + updates.length > 0),
    operations,
    reads,
    covered: [
      `${count(kept.length, 'record')}, and undo for ${undone} of ${count(writes.length, 'write')}.`,
      ...(merges.length > 0
        ? [`${count(merges.length, 'merge')}, to keep what an update is not given.`]
        : []),
    ],
    doubts: doubts.filter((doubt) => doubt !== false),
  };
}
