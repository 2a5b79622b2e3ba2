// What a change of the spec does to a server's tools.
import { fieldsAtRisk } from '../model/merge.js';
import { type Model, type Operation, routeOf, type ToolModel, writesOf } from '../model/model.js';
import type { Diagnostic } from '../source.js';
import { type Change, InputComparison } from './arguments.js';
import { HELD_BACK, ResultComparison } from './results.js';

/** Errors that ask for a decision about something new. The other errors are overrides that went stale. */
const UNDECIDED = ['uncovered-operation', 'missing-undo'];

export interface Finding {
  code: string;
  message: string;
  /** Empty when it concerns the whole server. */
  tools: string[];
}

export interface Report {
  /** Whether `breaking`, `stale` or `wiped` has an entry. */
  breaks: boolean;
  breaking: Finding[];
  stale: Diagnostic[];
  wiped: Finding[];
  heldBack: Finding[];
  other: Finding[];
}

type Kind = Exclude<keyof Report, 'breaks' | 'stale'>;
type Entry = [kind: Kind, code: string, message: string];

/** `errors` are those of the new spec with the overrides. */
export function compare(before: Model, after: Model, errors: Diagnostic[]): Report {
  const findings: Record<Kind, Map<string, Finding>> = {
    breaking: new Map(),
    wiped: new Map(),
    heldBack: new Map(),
    other: new Map(),
  };
  const add = (entries: Entry[], tool?: ToolModel): void => {
    for (const [kind, code, message] of entries) {
      const finding = findings[kind].get(message) ?? { code, message, tools: [] };
      if (tool && !finding.tools.includes(tool.listing.name)) finding.tools.push(tool.listing.name);
      findings[kind].set(message, finding);
    }
  };
  const byName = ({ tools }: Model): Map<string, ToolModel> =>
    new Map(tools.map((tool) => [tool.listing.name, tool]));
  const [old, now] = [byName(before), byName(after)];
  const added = after.tools.filter(({ listing }) => !old.has(listing.name));
  const inputs = new InputComparison(before.catalogs.requests, after.catalogs.requests);

  add(serverChanges(before, after));
  for (const [name, tool] of old) {
    const other = now.get(name);
    add(other ? toolChanges(tool, other, inputs, before, after) : [removal(tool, added, after)], tool);
  }
  for (const tool of added) add([['other', 'tool-added', `The tool is new${routeNote(tool)}.`]], tool);
  for (const operation of after.operations) {
    const entries = wipes(operation, after);
    if (entries.length === 0) continue;
    add(entries);
    for (const tool of after.tools)
      if (!tool.builtIn && writesOf(tool).includes(operation)) add(entries, tool);
  }
  const undecided = errors.filter(({ code }) => UNDECIDED.includes(code));
  add(undecided.map(({ code, message, hint }) => ['other', code, `${message} ${hint}`]));

  const needless = errors.filter(({ about }) => about?.topic === 'stale-exclusion');
  add(
    needless.map(({ about }) => [
      'other',
      'stale-exclusion',
      `The exclusion "${about?.name}" matches no operation. Remove it before you generate.`,
    ]),
  );

  const stale = errors.filter(
    (error) => ![...UNDECIDED, 'unlisted-field'].includes(error.code) && !needless.includes(error),
  );
  const listOf = (kind: Kind): Finding[] => [...findings[kind].values()];
  return {
    breaks: findings.breaking.size + findings.wiped.size + stale.length > 0,
    breaking: listOf('breaking'),
    stale,
    wiped: listOf('wiped'),
    heldBack: listOf('heldBack'),
    other: listOf('other'),
  };
}

function differs(old: unknown, now: unknown): boolean {
  return JSON.stringify(old) !== JSON.stringify(now);
}

function routeNote({ operation }: ToolModel): string {
  return operation ? ` (${routeOf(operation)})` : '';
}

function present(entries: (Entry | false | undefined)[]): Entry[] {
  return entries.filter((entry) => Array.isArray(entry));
}

function serverChanges(before: Model, after: Model): Entry[] {
  const [old, now] = [before.info.api, after.info.api];
  const address = ({ info }: Model): unknown => info.settings.find(({ key }) => key === 'url')?.default;
  const [was, is] = [before, after].map((model) => `${address(model) ?? ''}${model.info.api.basePath}`);
  const lost = Object.values(old.schemes).some((scheme) =>
    Object.values(now.schemes).every((one) => differs(scheme, one)),
  );
  return present([
    lost && ['breaking', 'auth-changed', 'The credential is now sent in another way.'],
    was !== is && ['other', 'address-changed', `The API's address is now "${is}", not "${was}".`],
    ...Object.keys(before.presets)
      .filter((preset) => !Object.hasOwn(after.presets, preset))
      .map(
        (preset): Entry => [
          'breaking',
          'preset-removed',
          `The preset "${preset}" is gone, so a tool filter that names it stops start-up.`,
        ],
      ),
    ...after.skipped
      .filter((route) => !before.skipped.includes(route))
      .map((route): Entry => ['other', 'skipped-operation', `${route} cannot be used. Generate to see why.`]),
  ]);
}

function removal(tool: ToolModel, added: ToolModel[], after: Model): Entry {
  const route = tool.operation && routeOf(tool.operation);
  const successor = route && added.find(({ operation }) => operation && routeOf(operation) === route);
  if (successor) return ['breaking', 'tool-renamed', `The tool is now called ${successor.listing.name}.`];
  const remaining = after.operations.find((operation) => routeOf(operation) === route);
  const note = remaining ? `: ${route} is now called ${remaining.id}` : routeNote(tool);
  return ['breaking', 'tool-removed', `The tool is gone${note}.`];
}

function entryOf(noun: string, { code, path, text, breaks }: Change): Entry {
  const kind = code === HELD_BACK ? 'heldBack' : 'other';
  return [breaks ? 'breaking' : kind, code, `${noun} ${path ? `"${path}" ` : ''}${text}.`];
}

function toolChanges(
  old: ToolModel,
  now: ToolModel,
  inputs: InputComparison,
  before: Model,
  after: Model,
): Entry[] {
  const [was, is] = [old.operation, now.operation];
  if (!was || !is) return [];
  const moved = Object.entries(now.arguments).filter(
    ([name, { to }]) => Object.hasOwn(old.arguments, name) && old.arguments[name]?.to !== to,
  );
  const asFile = ({ endpoint }: Operation): boolean => endpoint.reply.format === 'file';
  const needs = (now.together?.needs ?? []).filter((name) => !old.together?.needs.includes(name));
  const security = ({ endpoint }: Operation, { info }: Model): string[][] =>
    endpoint.security ?? info.api.security;
  const isOpen = (alternatives: string[][]): boolean =>
    alternatives.length === 0 || alternatives.some(({ length }) => length === 0);
  return present([
    old.listing.annotations.readOnlyHint &&
      !now.listing.annotations.readOnlyHint && [
        'breaking',
        'now-writes',
        'The tool now writes, so read-only mode hides it.',
      ],
    !was.confirm && is.confirm && ['breaking', 'now-asks', 'The tool now asks for confirmation.'],
    isOpen(security(was, before)) &&
      !isOpen(security(is, after)) && ['breaking', 'auth-changed', 'The tool now needs a credential.'],
    asFile(was) !== asFile(is) && [
      'breaking',
      'result-changed',
      `The reply is ${asFile(is) ? 'now' : 'no longer'} a file.`,
    ],
    routeOf(was) !== routeOf(is) && [
      'other',
      'route-changed',
      `It now sends ${routeOf(is)}, not ${routeOf(was)}.`,
    ],
    differs(
      [was.endpoint.body?.mediaType, was.endpoint.encodings],
      [is.endpoint.body?.mediaType, is.endpoint.encodings],
    ) && ['other', 'encoding-changed', 'Its request is now encoded in another way.'],
    differs(old.listing.description, now.listing.description) && [
      'other',
      'description-changed',
      is.description.startsWith('Deprecated.') && !was.description.startsWith('Deprecated.')
        ? 'The operation is now deprecated.'
        : 'The description has changed.',
    ],
    ...moved.map(
      ([name, { to }]): Entry => ['other', 'argument-moved', `Argument "${name}" now goes to ${to}.`],
    ),
    ...needs
      .filter((name) => !old.input.required?.includes(name))
      .map(
        (name): Entry => ['breaking', 'argument-required', `Argument "${name}" is now required in a body.`],
      ),
    ...inputs.changes(old.input, now.input).map((change) => entryOf('Argument', change)),
    ...new ResultComparison(before, after).changes(old, now).map((change) => entryOf('Result field', change)),
    ...(now.handler ? handlerRisks(now, inputs, before, after) : []),
  ]);
}

/** A handler builds requests of its own, which the tool's arguments do not show. */
function handlerRisks(tool: ToolModel, inputs: InputComparison, before: Model, after: Model): Entry[] {
  return tool.covers.flatMap((id) => {
    const [was, is] = [before, after].map(({ operations }) =>
      operations.find((operation) => operation.id === id),
    );
    const changes = was && is ? inputs.changes(was.request, is.request).filter(({ breaks }) => breaks) : [];
    return changes.map(
      ({ path, text }): Entry => [
        'other',
        'check-handler',
        `Check the handler: in ${id}, "${path}" ${text}.`,
      ],
    );
  });
}

function wipes(operation: Operation, { catalogs }: Model): Entry[] {
  const fields = operation.merge ? fieldsAtRisk(operation, operation.merge, catalogs.requests) : [];
  return fields.map((path) => [
    'wiped',
    'unlisted-field',
    `${operation.id} has the body field "${path}", which its merge would wipe. Add it to keep or skip.`,
  ]);
}
