import * as z from 'zod';
import {
  argument,
  count,
  errorRules,
  flag,
  keys,
  oneOrMore,
  scalar,
  text,
  texts,
  valueSources,
} from './vocabulary.js';

export type FieldType = string | [FieldTypes] | FieldTypes;
export interface FieldTypes {
  [name: string]: FieldType;
}

const fieldTypes: z.ZodType<FieldTypes> = z.record(
  z.string(),
  z.lazy(() => z.union([text, z.tuple([fieldTypes]), fieldTypes])),
);

export const output = keys({
  as: text.optional(),
  spread: flag,
  from: text.optional(),
  with: valueSources.optional(),
  reread: text.optional(),
  omitLong: z.record(z.string(), count).optional(),
  fields: fieldTypes.optional(),
  content: flag,
  budget: flag,
});

const bulk = keys({
  list: text.optional(),
  uses: texts.optional(),
  says: z.record(z.string(), z.union([text, z.record(z.string(), text)])).optional(),
});

const longText = keys({
  field: text.optional(),
  format: z.enum(['plain', 'html', 'markdown', 'file']).optional(),
});

export const tool = keys({
  description: text.optional(),
  keywords: texts.optional(),
  says: text.optional(),
  input: z.record(z.string(), z.union([text, argument])).optional(),
  fixed: z.record(z.string(), z.unknown()).optional(),
  atLeastOne: texts.optional(),
  atMostOne: texts.optional(),
  output: output.optional(),
  handler: z.union([z.literal(true), keys({ uses: texts })]).optional(),
  bulk: z.union([z.literal(true), bulk]).optional(),
  text: z.union([z.literal(true), text, longText]).optional(),
  destructive: flag,
  withoutDialog: z.enum(['token', 'proceed']).optional(),
});

/** What a restoring undo takes, in an operation's file or for all the updates of a record. */
export const restoring = {
  with: valueSources.optional(),
  except: texts.optional(),
  clears: texts.optional(),
  caveat: text.optional(),
};

const undo = keys({
  restore: z.literal(true).optional(),
  inverse: oneOrMore(text).optional(),
  none: text.optional(),
  with: valueSources.optional(),
  watch: z.union([texts, z.literal(false)]).optional(),
  file: keys({ read: text, to: text, size: text.optional() }).optional(),
  uses: texts.optional(),
  caveat: text.optional(),
  except: restoring.except,
  clears: restoring.clears,
});

const condition = keys({ changes: text, to: scalar.optional() });

const paging = {
  items: text.optional(),
  param: text,
  limit: text.optional(),
  size: count.optional(),
  total: text.optional(),
  totalHeader: text.optional(),
};

export const operationFile = keys({
  operation: text.optional(),
  effect: z.enum(['read', 'create', 'update', 'delete']).optional(),
  current: z
    .union([text, keys({ operation: text, with: valueSources.optional(), optional: flag })])
    .optional(),
  changes: keys({
    record: text.optional(),
    id: text.optional(),
    effect: z.enum(['update', 'delete']).optional(),
    to: z.record(z.string(), z.unknown()).optional(),
  }).optional(),
  merge: keys({ keep: texts.optional(), keepIfPresent: texts.optional(), skip: texts.optional() }).optional(),
  guard: keys({
    fetchedUrl: oneOrMore(text).optional(),
    schemes: z.array(z.enum(['git', 'ssh'])).optional(),
    version: text.optional(),
  }).optional(),
  confirm: z
    .union([
      z.literal(false),
      keys({
        message: text,
        dependents: text.optional(),
        when: z.union([condition, z.array(condition).min(1)]).optional(),
      }),
    ])
    .optional(),
  undo: undo.optional(),
  lock: z.literal('all').optional(),
  checkWith: text.optional(),
  page: z
    .discriminatedUnion('style', [
      keys({
        style: z.literal('page'),
        ...paging,
        more: text.optional(),
        first: z.literal([0, 1]).optional(),
      }),
      keys({ style: z.literal('offset'), ...paging }),
      keys({ style: z.literal('cursor'), ...paging, next: text.optional(), last: text.optional() }),
    ])
    .optional(),
  fields: keys({ param: text.optional(), default: texts, always: texts.optional() }).optional(),
  cache: flag,
  errors: errorRules.optional(),
  tools: z.record(z.string(), tool.nullable()).optional(),
});

export type OperationFile = z.infer<typeof operationFile>;
export type ToolOverride = z.infer<typeof tool>;
export type OutputOverride = z.infer<typeof output>;
export type UndoOverride = z.infer<typeof undo>;
