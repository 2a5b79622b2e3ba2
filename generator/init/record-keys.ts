// Guesses what a record is called, which field names it, and which fields make up its address.
import { formatPath, parsePath } from '../../templates/runtime/paths.js';
import { addressFromCreate, idParameter } from '../model/addresses.js';
import type { Catalogs, Operation } from '../model/model.js';
import { singular, snakeCase } from '../model/naming.js';
import { componentOf, declaredFields, findPath, itemsOf, possibleTypes } from '../model/schema-paths.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { isRetired } from './fields.js';
import { bodyFields, type Family, subjectOf } from './routes.js';
import { isWriteOnly, looksSecret } from './secrets.js';

const LONGEST_KIND = 28;
const NAMING = [
  'title',
  'name',
  'display_name',
  'subject',
  'label',
  'login',
  'username',
  'display',
  'slug',
  'email',
];
const HANDLES = ['slug', 'login', 'username', 'name', 'key', 'title'];
/** These grow as a record is filled. Those that only count what was done to it never go back, not even by an undo. */
const USE =
  /^(?!.*(?:commit|download|view|visit|revision|edit))(?:num_\w+|\w+_count(?:er)?|(?:open|closed)_[a-z]+s|comments|size)$/;
const UNORDERED =
  /(?:^|_)(?:event|tag|label|topic|assignee|member|user|username|team|group|role|scope|permission|unit)(?:_name|_id)?s$/;

/** The fields that hold a text or a number, by their names in snake case. */
function plainFields(
  schema: JsonSchema,
  { replies }: Catalogs,
  type?: 'string' | 'integer',
): Map<string, string> {
  const fields = [...declaredFields(schema, replies)].filter(([name, field]) => {
    const types = possibleTypes(field, replies);
    const fits = types.some((one) => (type ? one === type : /^(?:string|integer|number)$/.test(one)));
    return (
      fits && !isRetired(field) && !isWriteOnly(field, replies) && !looksSecret(name, field, '', replies)
    );
  });
  return new Map(fields.map(([name]) => [snakeCase(name), formatPath([name])]));
}

function firstOf(fields: Map<string, string>, names: string[]): string | undefined {
  return names.map((name) => fields.get(name)).find(Boolean);
}

const namesIn = (fields: Map<string, string>): string[] =>
  [...fields.keys()].filter((name) => /_name$/.test(name));

/** The field that holds the last parameter of the read. A server proves this guess at each create. */
export function idField(get: Operation, catalogs: Catalogs): string | undefined {
  const path = parsePath(idParameter(get) ?? '');
  const found = findPath(get.request, path, catalogs.requests);
  if (!('schema' in found)) return undefined;
  const parameter = snakeCase(String(path[1]));
  const { format } = catalogs.requests.resolve(found.schema);
  const fields = plainFields(get.reply, catalogs);
  const ending = parameter.replace(/.*_/, '');
  if (/^(?:index|number|num|no|iid)$/.test(ending))
    return firstOf(fields, [parameter, ending, 'number', 'iid', 'index', 'id']);
  const isId =
    /^(?:id|uuid|uid|pk)$/.test(ending) ||
    format === 'uuid' ||
    !possibleTypes(found.schema, catalogs.requests).includes('string');
  const likely = isId ? ['id', 'uuid', 'uid'] : [`${parameter}_name`, ...HANDLES, ...namesIn(fields), 'id'];
  return firstOf(fields, [parameter, ending, ...likely]);
}

/** For the creates that lack a parameter of the read, such as a repository's owner. */
export function keyFields({ get, create }: Family, id: string, catalogs: Catalogs): Record<string, string> {
  const missing = create.flatMap((write) => addressFromCreate(get, write, { id }, catalogs).missing);
  const shown = declaredFields(get.reply, catalogs.replies);
  const entries = [...new Set(missing)].flatMap((path) => {
    const parameter = snakeCase(String(parsePath(path)[1]));
    const [holder, ending] = /^(.*?)(?:_(id|slug|name))?$/s.exec(parameter)?.slice(1) ?? [];
    const [name = '', nested = {}] = [...shown].find(([field]) => snakeCase(field) === holder) ?? [];
    const inner = firstOf(plainFields(nested, catalogs), ending ? [ending] : [...HANDLES, 'id']);
    const field =
      plainFields(get.reply, catalogs).get(parameter) ?? (inner && `${formatPath([name])}.${inner}`);
    return field && path !== idParameter(get) ? [[path, field]] : [];
  });
  return Object.fromEntries(entries);
}

export function nameField(get: Operation, catalogs: Catalogs): string | undefined {
  const fields = plainFields(get.reply, catalogs, 'string');
  return firstOf(fields, [...NAMING, ...namesIn(fields), 'name_pattern']);
}

/** What shows that a new record has been put to use, though nobody has edited it. */
export function signsOfUse(get: Operation, catalogs: Catalogs): string[] {
  const counts = [...plainFields(get.reply, catalogs, 'integer')].filter(([name]) => USE.test(name));
  const head = declaredFields(get.reply, catalogs.replies).get('commit');
  const commit = head && firstOf(plainFields(head, catalogs), ['id', 'sha']);
  return [...counts.map(([, path]) => path), ...(commit ? [`commit.${commit}`] : [])];
}

/** An app may give such a list in another order each time, which must not pass for an edit. */
export function setFields({ get, create, update }: Family, catalogs: Catalogs): string[] {
  const written = [...create, ...update].flatMap((write) => [...bodyFields(write, catalogs).keys()]);
  return [...declaredFields(get.reply, catalogs.replies)].flatMap(([name, field]) =>
    written.includes(name) && itemsOf(field, catalogs.replies) && UNORDERED.test(snakeCase(name))
      ? formatPath([name])
      : [],
  );
}

function lettersOf(text: string): string {
  return snakeCase(text)
    .replace(/[^a-z_]/g, '')
    .replace(/_+/g, '_')
    .replace(/^_|_$/g, '');
}

/** The nouns of the read's path, the record's own first. Its schema may spell that one out. */
function nounsOf(get: Operation, { replies }: Catalogs): string[] {
  const segments = subjectOf(get)
    .split('/')
    .filter((segment) => !/^(?:api|v\d+)$/.test(segment));
  const [own = 'record', ...above] = segments.map(lettersOf).filter(Boolean).map(singular).reverse();
  const schema = lettersOf(componentOf(get.reply, replies) ?? '').replace(
    /(?:_(?:dto|response|representation|out|output|model|details?))+$/,
    '',
  );
  return [schema.startsWith(own) || schema.endsWith(`_${own}`) ? schema : own, ...above];
}

/** Records of one noun are told apart by what they lie in: `repo_hook` and `org_hook`. */
export function kindNames(families: Family[], catalogs: Catalogs): string[] {
  const nouns = families.map(({ get }) => nounsOf(get, catalogs));
  const taken = new Set<string>();
  return nouns.map(([own = '', ...above], index) => {
    const rivals = nouns.filter(([noun], other) => noun === own && other !== index);
    const parent =
      rivals.length > 0 && (above.find((noun) => !rivals.some((rival) => rival.includes(noun))) ?? above[0]);
    let name = (parent ? `${parent}_${own}` : own).slice(0, LONGEST_KIND).replace(/_$/, '');
    for (let round = 0; taken.has(name); round++)
      name = `${own.slice(0, LONGEST_KIND - 4)}_${round.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 26)))}`;
    taken.add(name);
    return name;
  });
}
