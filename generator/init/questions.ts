// Proposes a question for the writes that would not ask by default: those that merge, transfer or make public.
import { formatPath } from '../../templates/runtime/paths.js';
import { count } from '../../templates/runtime/words.js';
import { type Catalogs, isWrite, type Model, type Operation } from '../model/model.js';
import { snakeCase } from '../model/naming.js';
import { requestQuestion } from '../model/policies.js';
import { declaredFields, findPath, possibleTypes, variantsOf } from '../model/schema-paths.js';
import type { SchemaCatalog } from '../schema/catalog.js';
import { type JsonSchema, propertyOf } from '../schema/json-schema.js';
import { type Advice, sectionsBy } from './advice.js';
import type { Section } from './yaml.js';

const DELETING_PATH =
  /(?:^|_)(?:delete|destroy|purge|remove|revoke|erase|wipe|empty_trash|trash_empty)(?:_|$)/;
const PUBLIC = 'Make public';
/** By the end of its path, or by the start of its summary. */
const ACTIONS = [
  {
    lead: 'Merge',
    path: /(?:^|\/|_)merge$|\/merge_(?!requests?|trains?|queue|base)[^/]*$/,
    summary: /^merges?_(?!request)/,
  },
  {
    lead: 'Transfer',
    path: /(?:\/|_)transfers?(?:_ownership|[/_]accept)?$|\/(?:transfer_|change_owner)[^/]*$/,
    summary: /^transfers?_/,
  },
  {
    lead: PUBLIC,
    path: /(?:\/|_)(?:publish|publici[sz]e|make_public)$|\/(?:shares?|shared?_links?|public_links?)(?:\/create)?$/,
    summary: /^(?:publish(?:es)?|publici[sz]es?)_|^makes?_.*_public$/,
  },
];
const ONLY_LOOKS = /(?:^|_)(?:preview|check|validate|list|search|reject|cancel)(?:_|$)/;
const PRIVATE_FLAG = /^(?:is_)?private(?:_|$)|_private$/;
const PUBLIC_FLAG = /^(?:is_)?(?:public|published|publicly_\w+)$|_public$/;
const AUDIENCE = /(?:^|_)(?:visibility|privacy|access)(?:_level)?$/;

interface Condition {
  path: string[];
  to: unknown;
}

function segmentsOf({ endpoint }: Operation): string[] {
  const literal = endpoint.path.replace(/\{[^}]*\}|\.json$/g, '');
  return literal.split(/[/.:]/).map(snakeCase).filter(Boolean);
}

function disguisedDelete(write: Operation): Section[] | undefined {
  const segments = write.endpoint.path
    .replace(/\{[^}]*\}/g, '')
    .split('/')
    .filter(Boolean);
  if (!DELETING_PATH.test(snakeCase(segments.slice(-2).join(' ')))) return undefined;
  return [{ comment: ['REVIEW: its path suggests that it deletes.'], value: { effect: 'delete' } }];
}

function actionQuestion(write: Operation): Section[] | undefined {
  const segments = segmentsOf(write);
  if (ONLY_LOOKS.test(segments.at(-1) ?? '')) return undefined;
  // A write to `/shares/{id}` edits one, and makes none.
  const path = /s\/\{[^}]*\}\/?$/.test(write.endpoint.path) ? '' : `/${segments.join('/')}`;
  const summary = snakeCase(write.description.split('\n')[0] ?? '');
  const action = ACTIONS.find((one) => one.path.test(path) || one.summary.test(summary));
  if (!action) return undefined;
  const comment = ['This is hard to take back, so a person is asked first. Say in their words what happens.'];
  return [{ comment, value: { confirm: { message: requestQuestion(action.lead, write) } } }];
}

/** The value of this field that makes a record public. */
function publicValue(name: string, schema: JsonSchema, catalog: SchemaCatalog): unknown {
  const [words, types] = [snakeCase(name), possibleTypes(schema, catalog)];
  if (types.includes('boolean'))
    return PRIVATE_FLAG.test(words) ? false : PUBLIC_FLAG.test(words) || undefined;
  if (!AUDIENCE.test(words)) return undefined;
  const choices = variantsOf(schema, catalog).flatMap((variant) => variant.enum ?? []);
  if (choices.length > 0) return choices.find((choice) => /^(?:visibility_)?public$/i.test(String(choice)));
  const isFree = types.includes('string') && !variantsOf(schema, catalog).some(({ pattern }) => pattern);
  return isFree && words === 'visibility' ? 'public' : undefined;
}

function conditionsIn(schema: JsonSchema, catalog: SchemaCatalog, above: string[] = []): Condition[] {
  return [...declaredFields(schema, catalog)].flatMap(([name, field]) => {
    const to = publicValue(name, field, catalog);
    if (to !== undefined) return [{ path: [...above, name], to }];
    // An object with an id is another record, which this write does not edit.
    const isPart = above.length === 0 && !declaredFields(field, catalog).has('id');
    return isPart ? conditionsIn(field, catalog, [name]) : [];
  });
}

function changeQuestion(
  write: Operation,
  read: Operation | undefined,
  catalogs: Catalogs,
): Section[] | undefined {
  const { effect, path } = write.endpoint;
  const edits =
    read !== undefined || effect === 'update' || /(?:\}|update|edit|settings|visibility)\/?$/.test(path);
  const all = edits ? conditionsIn(propertyOf(write.request, 'body') ?? {}, catalogs.requests) : [];
  const shown = all.filter((one) => read && 'schema' in findPath(read.reply, one.path, catalogs.replies));
  const ruleOf = (conditions: Condition[]): object => {
    const when = conditions.map((one) => ({ changes: formatPath(one.path), to: one.to }));
    return { confirm: { when: when.length > 1 ? when : when[0], message: requestQuestion(PUBLIC, write) } };
  };
  const sure = { comment: ['A person is asked when this makes the record public.'], value: ruleOf(shown) };
  const doubt = {
    comment: [
      'REVIEW: this can make a record public. To ask only then, it needs a "current" that shows the field.',
      'Without "when", every call asks.',
    ],
    example: ruleOf(all.filter((one) => !shown.includes(one))),
  };
  return [...(shown.length > 0 ? [sure] : []), ...(shown.length < all.length ? [doubt] : [])];
}

/** `reads` has the `current` that each write gets from its record, which a question with `when` needs. */
export function proposeQuestions(model: Model, reads: ReadonlyMap<Operation, Operation>): Advice {
  const writes = model.operations.filter((write) => isWrite(write) && write.endpoint.effect !== 'delete');
  const operations = sectionsBy(writes, (write) => {
    const read = reads.get(write);
    const own = read ? undefined : (disguisedDelete(write) ?? actionQuestion(write));
    return own ?? changeQuestion(write, read, model.catalogs);
  });
  const having = (test: (section: Section) => boolean): Operation[] =>
    writes.filter((write) => operations.get(write)?.some(test));
  const asking = having(({ value = {} }) => 'confirm' in value);
  const deleting = having(({ value = {} }) => 'effect' in value);
  const unsure = having(({ example }) => example !== undefined);
  return {
    operations,
    covered:
      asking.length > 0
        ? [`${count(asking.length, 'question')}, for merging, transferring or making public.`]
        : [],
    doubts: [
      {
        sentence: `${count(deleting.length, 'write')} may delete, by the path, and will ask.`,
        operations: deleting,
      },
      {
        sentence: `${count(unsure.length, 'write')} may make a record public without asking.`,
        operations: unsure,
      },
    ].filter((doubt) => doubt.operations.length > 0),
  };
}
