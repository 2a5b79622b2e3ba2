// An entry of `records` in server.yaml.
import type * as z from 'zod';
import { keys, oneOrMore, text, texts } from './vocabulary.js';

export const record = keys({
  get: text.optional(),
  list: text.optional(),
  searches: texts.optional(),
  create: text.optional(),
  id: text.optional(),
  name: oneOrMore(text).optional(),
  sets: texts.optional(),
});

export type RecordOverride = z.infer<typeof record>;
