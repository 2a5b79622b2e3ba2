// Paging for a list whose reply has no marker to go by: the headers tell, or else a look at the next page.
import { ToolError } from '../runtime/errors.js';
import { identityOf, isRecord } from '../runtime/json.js';
import type { Paging, Surveyor } from '../runtime/operation.js';
import { fieldOf, valueAt, withValue } from '../runtime/paths.js';
import { type Onward, onwardOf, withOnward } from '../runtime/reads/page-marks.js';
import type { Answer, ApiRequest } from '../runtime/upstream/endpoint.js';
import { linkIn, totalIn, wholeNumber } from './page-signs.js';
import { firstPage, widestPage, withQuery } from './paging.js';

interface Rule {
  style: 'page' | 'offset' | 'cursor';
  /** Absent for a bare array. */
  items?: string;
  param: string;
  limit?: string;
  size?: number;
  first?: number;
  /** The field of a page's last item that is the next cursor. */
  last?: string;
  /** The cursor's parameter takes no text. */
  takesNumber?: true;
  total?: string;
  totalHeader?: string;
}

/** Some apps give the page's own length as the total. Below this length it is believed all the same. */
const SMALLEST_CAP = 10;
const RANGE_NOT_SATISFIABLE = 416;

function itemsOf(reply: unknown, { items }: Rule): unknown[] {
  const found = items === undefined || Array.isArray(reply) ? reply : valueAt(reply, items);
  if (Array.isArray(found)) return found;
  // An empty list may come as null, or be left out of a wrapper that holds nothing but its markers.
  const isLeftOut =
    items !== undefined &&
    isRecord(reply) &&
    Object.values(reply).every((value) => typeof value === 'number' || typeof value === 'boolean');
  if (found === null || (found === undefined && isLeftOut)) return [];
  const fault = items === undefined ? 'is not a list' : `lacks the list "${items}"`;
  throw new ToolError('upstream-unavailable', `The app's reply ${fault}. Check its version.`);
}

/** Ids are compared too, since a field such as a signed URL differs at each read. */
function repeats(later: unknown[], earlier: unknown[]): boolean {
  const idsOf = (items: unknown[]): string => identityOf(items.map((item) => fieldOf(item, 'id') ?? item));
  const known = new Set(earlier.map(identityOf));
  return later.every((item) => known.has(identityOf(item))) || idsOf(later) === idsOf(earlier);
}

function startOf({ style, first = 1 }: Rule): number {
  return style === 'page' ? first : 0;
}

function placeOf(request: ApiRequest, rule: Rule): number {
  return wholeNumber(request.query?.[rule.param]) ?? startOf(rule);
}

function isFirst(request: ApiRequest, rule: Rule): boolean {
  const given = request.query?.[rule.param];
  return (
    given === undefined || given === '' || (rule.style !== 'cursor' && Number(given) <= (rule.first ?? 0))
  );
}

function ignoring({ param }: Rule): string {
  return `The app gives the same items for the next "${param}", so the rest cannot be read. Narrow the list instead.`;
}

/** In the type that its parameter takes, so that a caller can pass it on as it is. */
function cursorFrom(value: string | number, { takesNumber }: Rule): string | number {
  return takesNumber && Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

function afterCursor(answer: Answer, request: ApiRequest, rule: Rule): Onward {
  if (rule.last !== undefined) return afterLast(answer, rule.last, rule);
  const [link, total] = [linkIn(answer, rule.param), totalIn(answer, rule)];
  if (link.says === 'more' && link.value !== undefined && link.value !== String(request.query?.[rule.param]))
    return { total, next: cursorFrom(link.value, rule) };
  const isShort = isFirst(request, rule) && (total ?? 0) > itemsOf(answer.reply, rule).length;
  if (link.says !== 'more' && link.says !== 'junk' && !isShort) return { total };
  return { total, stuck: `The app's Link header gives no new "${rule.param}", so the rest cannot be read.` };
}

function afterLast({ reply }: Answer, last: string, rule: Rule): Onward {
  const items = itemsOf(reply, rule);
  const next = valueAt(items.at(-1), last);
  if (typeof next === 'string' || typeof next === 'number') return { next: cursorFrom(next, rule) };
  return items.length === 0 ? {} : { stuck: `The last item lacks "${last}", so the rest cannot be read.` };
}

/** Undefined when that page cannot be read. Its failure belongs to whoever goes on to it. */
async function itemsAt(request: ApiRequest, rule: Rule, app: Surveyor): Promise<unknown[] | undefined> {
  try {
    return itemsOf((await app.peek(request)).reply, rule);
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    return error.kind === 'not-found' || error.status === RANGE_NOT_SATISFIABLE ? [] : undefined;
  }
}

async function afterNumber(answer: Answer, request: ApiRequest, rule: Rule, app: Surveyor): Promise<Onward> {
  const items = itemsOf(answer.reply, rule);
  const place = placeOf(request, rule);
  const isPaged = rule.style === 'page';
  // The app may give fewer than were asked for, so only this page's own length is sure of the earlier ones.
  const least = items.length + (isPaged ? Math.max(place - startOf(rule), 0) * items.length : place);
  const told = totalIn(answer, rule);
  const total = items.length > 0 && told !== undefined && told < least ? undefined : told;
  const goingOn = (next: number): Onward => ({ total: total === least ? undefined : total, next });
  // The page that comes unasked may be number 0 or number 1.
  const isUnnumbered = isPaged && rule.first === undefined && request.query?.[rule.param] === undefined;
  const link = linkIn(answer, rule.param);
  const linked = link.says === 'more' ? wholeNumber(link.value) : undefined;
  if (linked !== undefined && linked > (isUnnumbered ? 0 : place)) return goingOn(linked);

  const isFull = items.length === wholeNumber(rule.limit && request.query?.[rule.limit]);
  const mayBePageLength = total === items.length && (isFull || total >= SMALLEST_CAP);
  const isLast = link.says === 'last' ? (total ?? least) === least : total === least && !mayBePageLength;
  if (isLast || items.length === 0) return { total };

  for (const next of isUnnumbered ? [1, 2] : [place + (isPaged ? 1 : items.length)]) {
    const following = await itemsAt(withQuery(request, { [rule.param]: next }), rule, app);
    if (following?.length === 0) return { total };
    if (!following || !repeats(following, items)) return goingOn(next);
  }
  // An app that ignores the parameter may have given everything, and some repeat their last page.
  const isCut = isFirst(request, rule)
    ? (total === undefined ? isFull : total > least) || link.says === 'more'
    : isFull && (total ?? 0) > least;
  return isCut ? { total, stuck: ignoring(rule) } : { total };
}

/** A list that a handler made itself would otherwise pass for the last page. */
function surveyOf(reply: unknown): Onward {
  const onward = onwardOf(reply);
  if (onward) return onward;
  throw new Error(
    'a handler that changes a page must use "page", and declare its result under "output.fields"',
  );
}

function markersOf({ total, next, stuck }: Onward, request: ApiRequest, rule: Rule): object {
  return {
    ...(total !== undefined && { total }),
    ...(rule.style !== 'cursor' && { [rule.style]: next === 1 ? 0 : placeOf(request, rule) }),
    has_more: next !== undefined || stuck !== undefined,
    [`next_${rule.style}`]: next ?? null,
    ...(stuck !== undefined && { incomplete: stuck }),
  };
}

export function bySurvey(rule: Rule): Paging {
  const holding = (reply: unknown, items: unknown[]): object =>
    rule.items === undefined ? [...items] : (withValue(reply, rule.items, items) as object);
  // Some apps heed the limit only beside a page number.
  const placed = (request: ApiRequest): ApiRequest =>
    rule.first !== undefined ? withQuery(request, { [rule.param]: placeOf(request, rule) }) : request;
  // Pages of another size have other numbers.
  const mayResize = (request: ApiRequest): boolean => rule.style !== 'page' || isFirst(request, rule);
  return {
    async survey(request, app) {
      const answer = await app.read(request);
      const items = itemsOf(answer.reply, rule);
      const before = app.before.get(identityOf(request));
      if (items.length > 0 && before?.length === items.length && repeats(items, before))
        throw new ToolError('upstream-unavailable', ignoring(rule));
      const onward =
        rule.style === 'cursor'
          ? afterCursor(answer, request, rule)
          : await afterNumber(answer, request, rule, app);
      if (onward.next !== undefined)
        app.before.set(identityOf(withQuery(request, { [rule.param]: onward.next })), items);
      return { ...answer, reply: withOnward(holding(answer.reply, items), onward) };
    },
    first: (request) => placed(mayResize(request) ? firstPage(request, rule) : request),
    widest: (request) => placed(mayResize(request) ? widestPage(request, rule) : request),
    isFirst: (request) => isFirst(request, rule),
    withItems: (reply, items) => withOnward(holding(reply, items), { ...onwardOf(reply), total: undefined }),
    next(reply, request) {
      const { next, stuck } = surveyOf(reply);
      if (stuck !== undefined) throw new ToolError('upstream-unavailable', stuck);
      return next === undefined ? undefined : withQuery(request, { [rule.param]: next });
    },
    page: (reply, request) => ({
      ...markersOf(surveyOf(reply), request, rule),
      items: itemsOf(reply, rule),
    }),
  };
}
