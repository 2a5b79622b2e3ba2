// Turns a model without overrides into the override files that `toolcast init` writes.
import { valueAt } from '../load/pointer.js';
import { isWrite, type Model, type Operation, routeOf } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { deleteQuestion } from '../model/policies.js';
import { referenceTo } from '../schema/json-schema.js';
import { type MergeProposal, Reads } from './merge.js';
import { allowlistFor, hasOwnAllowlist } from './secrets.js';
import { urlFields } from './urls.js';
import { type Section, yamlText } from './yaml.js';

const LONGEST_SUMMARY = 160;
const DELETING_PATH =
  /(?:^|_)(?:delete|destroy|purge|remove|revoke|erase|wipe|empty_trash|trash_empty)(?:_|$)/;
/** The name of the server's own file, and those that Windows keeps for devices. */
const RESERVED_STEM = /^(?:server|con|prn|aux|nul|(?:com|lpt)\d)$/i;

export type Policy = 'merge' | 'confirm' | 'guard' | 'allowlist';

export interface Proposal {
  files: Map<string, string>;
  counts: Record<Policy, number>;
}

export function propose(model: Model): Proposal {
  const redact = allowlists(model);
  const counts = { merge: 0, confirm: 0, guard: 0, allowlist: redact.size };
  const files = new Map([['server.yaml', yamlText(serverSections(redact))]]);
  const reads = new Reads(model.operations);
  const stems = new Set<string>();
  for (const operation of model.operations) {
    const merge = reads.mergeFor(operation, model.catalogs);
    const policies = Object.entries({
      merge: merge && mergeSections(merge),
      confirm: confirmSections(operation),
      guard: guardSections(operation, model),
      allowlist: resultSections(operation, model),
    }).filter(([, sections]) => sections) as [Policy, Section[]][];
    if (policies.length === 0) continue;
    for (const [policy] of policies) counts[policy]++;
    // Some file systems do not tell letter case apart.
    let stem = operation.id;
    while (RESERVED_STEM.test(stem) || stems.has(stem.toLowerCase())) stem += '_';
    stems.add(stem.toLowerCase());
    files.set(`${stem}.yaml`, yamlText([heading(operation, stem), ...policies.flatMap(([, part]) => part)]));
  }
  return { files, counts };
}

/** Its operationId or, where that is missing or had to be respelled, its method and path. */
function nameOf({ id, at, endpoint }: Operation): string {
  const isOwn = valueAt(at.source.value, [...at.pointer, 'operationId']) === id;
  return isOwn ? id : `${endpoint.method} ${at.pointer[1]}`;
}

function heading(operation: Operation, stem: string): Section {
  const route = routeOf(operation);
  const [summary = ''] = operation.description.split('\n');
  const name = nameOf(operation);
  return {
    comment: [
      summary === route ? route : `${route}: ${summary.slice(0, LONGEST_SUMMARY)}`,
      `Its tool is ${operation.toolName}.`,
    ],
    value: name === stem ? undefined : { operation: name },
  };
}

function mergeSections({ read, with: sources, keep, keepIfPresent, unread, id }: MergeProposal): Section[] {
  const lists = Object.entries({ keep, keepIfPresent, skip: [...id, ...unread] });
  return [
    {
      comment: [
        'A PUT replaces the record, so it is read first and what the caller leaves out is sent back.',
        'The write is refused when there is no such record.',
      ],
      value: { current: sources ? { operation: nameOf(read), with: sources } : nameOf(read) },
    },
    {
      comment: [
        ...(keepIfPresent.length > 0
          ? ['The read may lack the fields under keepIfPresent. Move those that it always has to keep.']
          : []),
        ...(unread.length > 0
          ? [
              `REVIEW: the read does not return these as they are sent, so an update may erase them: ${unread.join(', ')}.`,
            ]
          : []),
      ],
      value: { merge: Object.fromEntries(lists.filter(([, paths]) => paths.length > 0)) },
    },
    {
      comment: ['With this, an update can be undone. Every other write must then say how it is undone, too.'],
      example: { undo: { restore: true } },
    },
  ];
}

function confirmSections(operation: Operation): Section[] | undefined {
  const { effect, path } = operation.endpoint;
  const action = snakeCase(
    path
      .replace(/\{[^}]*\}/g, '')
      .split('/')
      .filter(Boolean)
      .slice(-2)
      .join(' '),
  );
  const isDisguised = effect !== 'delete' && isWrite(operation) && DELETING_PATH.test(action);
  if (effect !== 'delete' && !isDisguised) return undefined;
  const question = {
    comment: ['A person is asked first. Say in their words what goes, and what goes with it.'],
    value: { confirm: { message: deleteQuestion(operation) } },
  };
  if (!isDisguised) return [question];
  return [{ comment: ['REVIEW: its path suggests that it deletes.'], value: { effect: 'delete' } }, question];
}

function guardSections(operation: Operation, { catalogs }: Model): Section[] | undefined {
  const fetchedUrl = urlFields(operation, catalogs.requests);
  if (fetchedUrl.length === 0) return undefined;
  const comment = [
    'These must be http(s) URLs that do not lead to the machine that the app runs on, or to a metadata service.',
    'Remove one that the app only stores.',
  ];
  return [{ comment, value: { guard: { fetchedUrl } } }];
}

/** `redact` knows schemas by name, so a reply that is written in place gets its list on the tool. */
function resultSections({ reply, id, toolName }: Operation, { catalogs }: Model): Section[] | undefined {
  if (hasOwnAllowlist(reply, catalogs.replies)) return undefined;
  const { allowed, leftOut } = allowlistFor(reply, id, catalogs.replies);
  if (leftOut.length === 0) return undefined;
  const under = (root: string, path: string): string => root + (path.startsWith('[]') ? path : `.${path}`);
  const fields = Object.fromEntries(allowed.map((path) => [under('result', path), under('reply', path)]));
  return [
    {
      comment: [
        `Only these fields of the reply leave. Left out, as they look secret: ${leftOut.join(', ')}.`,
      ],
      value: { tools: { [toolName]: { output: { with: fields } } } },
    },
  ];
}

function allowlists({
  operations,
  catalogs: { replies },
}: Model): Map<string, ReturnType<typeof allowlistFor>> {
  const lists = replies.reachable(operations.map(({ reply }) => reply)).flatMap((name) => {
    const component = replies.componentOf(name);
    const { anyOf = [], $ref } = replies.get(name);
    const isListed = valueAt(operations[0]?.at.source.value, ['components', 'schemas', component]);
    // An alias or a union is covered by the schemas that it names.
    if (!isListed || $ref !== undefined || (anyOf.length > 0 && anyOf.every((part) => part.$ref))) return [];
    if (!hasOwnAllowlist(referenceTo(name), replies)) return [];
    const list = allowlistFor(referenceTo(name), component, replies);
    return list.leftOut.length > 0 ? [[component, list] as const] : [];
  });
  return new Map(lists);
}

function serverSections(redact: ReturnType<typeof allowlists>): Section[] {
  const lists = Object.fromEntries([...redact].map(([schema, { allowed }]) => [schema, allowed]));
  const explanation =
    'Per schema, the only fields that may leave. One that the app gains later is held back.';
  return [
    {
      comment: [
        'Proposed by toolcast init, from names and types alone. Read each file, and change what does not fit.',
        "Every key is explained in toolcast's docs/overrides.md.",
      ],
    },
    {
      comment: [
        'An operation whose file names no tools gets the default one, and so does one that the API gains later.',
        'Without this line, each operation must have tools of its own or be excluded.',
      ],
      value: { unlisted: 'tool' },
    },
    {
      comment: ['Operations that a model should not have, each with the reason.'],
      example: { exclude: { 'POST /logout': 'It would revoke the token.' } },
    },
    {
      comment: ['What a model should know about the app, and where a person finds the token.'],
      example: { instructions: 'Search before you create.', tokenHelp: 'Make one under Settings, API.' },
    },
    redact.size === 0
      ? { comment: [explanation], example: { redact: { User: ['id', 'name'] } } }
      : {
          comment: [
            explanation,
            ...[...redact].map(([schema, { leftOut }]) => `Left out of ${schema}: ${leftOut.join(', ')}.`),
          ],
          value: { redact: lists },
        },
  ];
}
