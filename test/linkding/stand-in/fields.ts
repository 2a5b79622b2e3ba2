/** Ends a request early with this status and JSON body. */
export class Refusal {
  constructor(
    readonly status: number,
    readonly body: object,
  ) {}
}

/** Gives the message for a bad value. */
type Rule = (value: unknown) => string | undefined;

const text =
  (max = Number.POSITIVE_INFINITY, blank = true): Rule =>
  (value) => {
    if (typeof value !== 'string')
      return value === null ? 'This field may not be null.' : 'Not a valid string.';
    if (!blank && value === '') return 'This field may not be blank.';
    return [...value].length > max ? `Ensure this field has no more than ${max} characters.` : undefined;
  };
const must =
  (holds: (value: unknown) => boolean, message: string): Rule =>
  (value) =>
    holds(value) ? undefined : message;

const boolean = must((value) => typeof value === 'boolean', 'Must be a valid boolean.');
const time = must((value) => !Number.isNaN(Date.parse(String(value))), 'Datetime has wrong format.');
const filterState = must((value) => ['off', 'yes', 'no'].includes(String(value)), 'Not a valid choice.');
const webUrl = must(
  (value) =>
    /^(https?|ftps?):\/\/(localhost|\[[^\]]+\]|[^\s/?#]+\.[^\s/?#]+)(:\d+)?([/?#]\S*)?$/i.test(String(value)),
  'Enter a valid URL.',
);

export const BOOKMARK_RULES: Record<string, Rule> = {
  url: (value) => text(2048, false)(value) ?? webUrl(value),
  title: text(512),
  description: text(),
  notes: text(),
  is_archived: boolean,
  unread: boolean,
  shared: boolean,
  tag_names: must(
    (value) => Array.isArray(value) && value.every((name) => typeof name === 'string' && name.trim() !== ''),
    'Expected a list of items that are not blank.',
  ),
  date_added: time,
  date_modified: time,
};

export const TAG_RULES: Record<string, Rule> = { name: text(64, false) };

export const BUNDLE_RULES: Record<string, Rule> = {
  name: text(256, false),
  search: text(256),
  any_tags: text(1024),
  all_tags: text(1024),
  excluded_tags: text(1024),
  filter_unread: filterState,
  filter_shared: filterState,
  order: must(Number.isInteger, 'A valid integer is required.'),
};

/** The known fields of a body, with text trimmed. Unknown ones are dropped. */
export function validated<Fields>(body: unknown, rules: Record<string, Rule>, required?: string): Fields {
  const fields = Object.entries(body ?? {})
    .filter(([name]) => name in rules)
    .map(([name, value]) => [name, typeof value === 'string' ? value.trim() : value]);
  const errors = fields
    .map(([name, value]) => [name, [rules[name](value)]])
    .filter(([, [message]]) => message);
  if (required && !fields.some(([name]) => name === required))
    errors.push([required, ['This field is required.']]);
  if (errors.length > 0) throw new Refusal(400, Object.fromEntries(errors));
  return Object.fromEntries(fields);
}
