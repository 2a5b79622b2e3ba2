// An entry of `records` in server.yaml.
import * as z from 'zod';
import { restoring } from './operation-file.js';
import { keys, oneOrMore, text, texts, valueSources } from './vocabulary.js';

const dependent = keys({
  list: text.optional(),
  with: valueSources.optional(),
  where: valueSources.optional(),
  count: text.optional(),
  hook: z.literal(true).optional(),
});

const nouns = z.string().regex(/^[a-z][a-z_]{0,29}$/, 'a noun in lower case, such as notes');

export const record = keys({
  get: text.optional(),
  list: text.optional(),
  searches: texts.optional(),
  create: oneOrMore(text).optional(),
  update: oneOrMore(text).optional(),
  delete: oneOrMore(text).optional(),
  keys: z.record(z.string(), text).optional(),
  watch: texts.optional(),
  restore: keys(restoring).optional(),
  id: text.optional(),
  name: z
    .union([text, texts, keys({ field: oneOrMore(text), match: z.enum(['exact', 'caseless']) })])
    .optional(),
  sets: texts.optional(),
  fixed: z.record(z.string(), z.unknown()).optional(),
  parent: z
    .union([text, keys({ field: text, prefer: z.literal('top').optional(), create: z.boolean().optional() })])
    .optional(),
  trash: text.optional(),
  unique: keys({ by: text, existing: z.enum(['return', 'refuse']) }).optional(),
  dependents: z.record(nouns, z.union([text, dependent])).optional(),
  members: z.record(nouns, keys({ record: text, list: text, add: text, remove: text })).optional(),
});

export type RecordOverride = z.infer<typeof record>;
export type DependentOverride = z.infer<typeof dependent>;
