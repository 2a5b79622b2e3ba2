// What one call does, in plain words. They hold ids, counts and the caller's arguments, and no text from the app.
import { argumentsOf } from '../arguments/check.js';
import { masked } from '../arguments/masked.js';
import { otherFields } from '../arguments/names.js';
import type { Context } from '../handler.js';
import { isRecord } from '../json.js';
import type { Asked, Operation } from '../operation.js';
import { fieldOf, formatPath, parsePath } from '../paths.js';
import { asRecordId, idAt } from '../records/address.js';
import { dependentsSentence } from '../records/dependents.js';
import { VERSION_TARGET } from '../tool.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import { asStatement, count, oneLine, shown, shownId, shownName } from '../words.js';
import type { Invocation, Mention, Part, Step } from './change.js';
import { addressOf } from './edits.js';
import type { CallPart } from './plan.js';

const ARGUMENT = /\{([^{}]*)\}/g;
const LOOKS_LIKE_ID = /^(?:[1-9]\d*|[0-9a-f-]{16,})$/;
const MOST_SENTENCES = 5;
const VERBS = { create: 'Add', update: 'Change', delete: 'Delete', read: 'Change' };

export interface Sentences {
  sentence: string;
  /** A policy or the handler wants a person to see this. */
  isAsked: boolean;
  named: Record<string, string>;
}

export interface Told {
  name: string;
  label: string;
  value: unknown;
  /** Where in the request it goes. */
  to: string;
}

/** The caller's arguments in the tool's order, without secrets. */
export function toldArguments({ listing, tool, given }: Invocation): Told[] {
  const targets = new Map(argumentsOf(tool).map(([name, { to }]) => [name, to]));
  const declared = Object.entries(listing.inputSchema.properties ?? {}).flatMap(([name, schema]) => {
    const [value, to = ''] = [fieldOf(given, name), targets.get(name)];
    if (value === undefined || to === VERSION_TARGET) return [];
    // "parent_id" would mislead where the caller gave a path or a title.
    const words = typeof value === 'string' && !/^[0-9a-f-]+$/.test(value) ? name.replace(/_id$/, '') : name;
    return [{ name, label: oneLine(words.replaceAll('_', ' ')), value: masked(value, name, schema), to }];
  });
  const others = otherFields(tool, given).map(([name, value]) => ({
    name,
    label: shownName(name),
    value: masked(value, name, undefined),
    to: formatPath(['body', name]),
  }));
  return [...declared, ...others];
}

export function mentionsIn({ tool, given }: Invocation): Mention[] {
  return argumentsOf(tool).flatMap(([name, { record: kind, to = '', resolve }]) => {
    // A list of names may hold one that reads like a number.
    const isName = (value: unknown): boolean =>
      /^(?:add|remove)\./.test(to) && resolve !== kind && typeof value === 'string' && /^\d+$/.test(value);
    const ids = [fieldOf(given, name)]
      .flat()
      .filter((value) => LOOKS_LIKE_ID.test(String(value)) && !isName(value));
    return kind === undefined ? [] : ids.map((id) => ({ kind, id: id as string | number }));
  });
}

export function shownArgument({ name, value }: Pick<Told, 'name' | 'value'>, most?: number): string {
  return /(?:^|_)id$/.test(name) && typeof value === 'string' ? shownId(value) : shown(value, most);
}

function listed(told: Told[], joint: string): string {
  return told.map((argument) => `${argument.label}${joint}${shownArgument(argument)}`).join(', ');
}

function requestLine({ endpoint }: Operation, request: ApiRequest): string {
  const fill = (whole: string, name: string): string =>
    request.path?.[name] === undefined ? whole : shownId(request.path[name]);
  return `Send ${endpoint.method} ${oneLine(endpoint.path).replace(ARGUMENT, fill)}`;
}

/** For a call that nothing has worded. `part` is absent when it may not be planned. */
function plainly(invocation: Invocation, request: ApiRequest, part: Part | undefined, told: Told[]): string {
  const own = invocation.tool.operation;
  const says = part?.plan.says ?? invocation.tool.says;
  const withRest = (rest: Told[]): string => (rest.length > 0 ? `, with ${listed(rest, ' ')}` : '');
  if (says !== undefined) {
    const text = says.replace(ARGUMENT, (_, name: string) =>
      shownArgument(told.find((argument) => argument.name === name) ?? { name, value: undefined }),
    );
    return text + withRest(told.filter(({ name }) => !says.includes(`{${name}}`)));
  }
  const main = part?.steps.find(({ operation }) => operation === own) ?? part?.steps.at(-1);
  const operation = (main?.operation ?? own) as Operation;
  const { target, endpoint } = operation;
  const [verb, noun] = [VERBS[target?.effect ?? endpoint.effect], target?.kind.noun ?? 'record'];
  if (part && part.each.length > 0) {
    // A list of new records reads better by their keys, such as URLs, than as JSON.
    const besides = told.filter(({ value }) => !(Array.isArray(value) && value.some(isRecord)));
    const isListed = target?.effect === 'create' && besides.length < told.length;
    const which = isListed ? ` (${shown(part.each.map(({ id }) => id))})` : '';
    return `${verb} ${count(part.each.length, noun)}${which}${withRest(isListed ? besides : told)}`;
  }
  const rest = told.filter(({ to }) => !to.startsWith('path.'));
  if (!target) return requestLine(operation, main?.request ?? request) + withRest(rest);
  const id = asRecordId(idAt(target.kind, (main ? addressOf(main) : request) ?? {}));
  if (target.effect === 'create' || id === undefined) return `${verb} ${count(1, noun)}${withRest(told)}`;
  const record = `${verb} ${noun} ${shownId(id)}`;
  const sets = operation === own && operation.undo?.restores && rest.some(({ to }) => to.startsWith('body.'));
  return sets ? `${record}: set ${listed(rest, ' to ')}` : record + withRest(rest);
}

export function askingSteps({ steps }: Part): { step: Step; asked: Asked }[] {
  return steps.flatMap((step) => {
    const asked =
      step.ofNewRecord && step.operation.undo?.restores ? undefined : step.operation.confirm?.(step);
    return asked ? [{ step, asked }] : [];
  });
}

function worded(part: CallPart, told: Told[], additions: (string | undefined)[] = []): Sentences {
  const { plan, invocation, request, each } = part;
  const asking = askingSteps(part);
  if (plan.question !== undefined)
    return {
      sentence: plan.question,
      isAsked: !plan.onlyInDialog || asking.length > 0,
      named: plan.named ?? {},
    };
  const first = asking.slice(0, MOST_SENTENCES);
  const sentences = first.map(({ asked }, index) =>
    [asked.sentence, additions[index]].filter(Boolean).join(' '),
  );
  if (asking.length > first.length)
    sentences.push(`There are ${asking.length - first.length} more like that.`);
  if (first.length === 0 || each.length > 0)
    sentences.unshift(`${plainly(invocation, request, part, told)}?`);
  else {
    const covers = ['path', ...first.flatMap(({ asked }) => asked.covers)];
    const rest = told.filter(({ to }) => !covers.some((path) => to === path || to.startsWith(`${path}.`)));
    if (rest.length > 0) sentences.push(`With ${listed(rest, ' ')}.`);
  }
  const named = Object.assign({}, plan.named, ...first.map(({ asked }) => asked.named));
  return { sentence: sentences.join(' '), isAsked: first.length > 0, named };
}

async function additionTo(step: Step, { dependents }: Asked, context: Context): Promise<string> {
  const { operation, request, current } = step;
  const { kind, effect } = operation.target ?? {};
  const doomed = effect === 'delete' && current !== undefined ? [current] : [];
  return [
    kind && (await dependentsSentence(kind, doomed, addressOf(step) ?? {}, dependents, context)),
    await operation.hooks?.question?.({ ...context, request, current }),
  ]
    .filter(Boolean)
    .join(' ');
}

export async function sentencesOf(part: CallPart, context: Context): Promise<Sentences> {
  const additions: (string | undefined)[] = [];
  for (const asking of part.plan.question === undefined ? askingSteps(part).slice(0, MOST_SENTENCES) : [])
    additions.push(asking.step.deferred ? undefined : await additionTo(asking.step, asking.asked, context));
  return worded(part, toldArguments(part.invocation), additions);
}

/** The history outlives the call, so it leaves out the value of a field that the allowlists keep in. */
export function summaryOf(part: CallPart): string {
  const fields = part.invocation.tool.operation?.target?.kind.fields;
  const told = toldArguments(part.invocation).map((argument) => {
    const [place, field] = parsePath(argument.to);
    const isHidden =
      part.invocation.tool.says === undefined && place === 'body' && !fields?.includes(String(field));
    return isHidden ? { ...argument, value: '(not shown)' } : argument;
  });
  return asStatement(worded(part, told).sentence);
}

/** What a call would do, told without asking the app. */
export function unplannedSentence(invocation: Invocation, request: ApiRequest): string {
  return `${plainly(invocation, request, undefined, toldArguments(invocation))}.`;
}
