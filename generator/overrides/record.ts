// An entry of `records` in server.yaml.
import * as z from 'zod';
import { restoring } from './operation-file.js';
import { keys, oneOrMore, text, texts } from './vocabulary.js';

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
  name: oneOrMore(text).optional(),
  sets: texts.optional(),
});

export type RecordOverride = z.infer<typeof record>;
