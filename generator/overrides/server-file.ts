import * as z from 'zod';
import { BASE_PATH } from '../../templates/runtime/setting-types.js';
import { prompts, resource } from './menu.js';
import { packageKeys } from './package.js';
import { record } from './record.js';
import { argument, count, errorRules, flag, keys, oneOrMore, scalar, text, texts } from './vocabulary.js';

const variable = z.string().regex(/^[A-Z_][A-Z0-9_]*$/, 'a name in capitals, such as NOTES_TOKEN');

const setting = keys({
  name: variable.optional(),
  type: z.enum(['text', 'boolean', 'integer', 'number', 'list']).optional(),
  description: text.optional(),
  aliases: z.array(z.union([variable, keys({ name: variable, scale: z.number().positive() })])).optional(),
  default: z.union([z.string(), z.number(), z.boolean()]).optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  splitsJournal: flag,
});

const allowedField = keys({
  from: text.optional(),
  cutInLists: count.optional(),
  inLists: z.literal(false).optional(),
  isSet: flag,
  except: z.array(scalar).optional(),
});

export const serverFile = keys({
  title: text.optional(),
  description: text.optional(),
  instructions: text.optional(),
  tokenHelp: text.optional(),
  package: packageKeys.optional(),
  exclude: z.record(z.string(), text).optional(),
  unlisted: z.enum(['error', 'tool', 'exclude']).optional(),
  uses: texts.optional(),
  records: z
    .record(z.string().regex(/^[a-z][a-z_]{0,29}$/, 'a noun in lower case, such as note'), record)
    .optional(),
  undo: keys({ none: text }).optional(),
  mayIgnoreEmpty: flag,
  presets: z.record(z.string(), texts).optional(),
  synonyms: z.record(z.string(), texts).optional(),
  redact: z
    .record(z.string(), z.array(z.union([text, z.record(z.string(), z.union([text, allowedField]))])))
    .optional(),
  mask: z.union([z.boolean(), keys({ also: texts.optional(), except: texts.optional() })]).optional(),
  arguments: z.record(z.string(), argument).optional(),
  envelope: oneOrMore(text).optional(),
  errors: errorRules.optional(),
  errorPrefix: flag,
  gate: z.literal('preview').optional(),
  probe: z
    .union([text, keys({ operation: text, fixed: z.record(z.string(), z.unknown()).optional() })])
    .optional(),
  tokenPrefix: text.optional(),
  basePath: z.string().regex(BASE_PATH, 'a path such as /api/v1, or / for none').optional(),
  followRedirects: flag,
  accept: text.optional(),
  asciiJson: flag,
  maxReplyBytes: count.optional(),
  strictReplies: flag,
  serialWrites: flag,
  nullMeansAbsent: flag,
  toolPrefix: z
    .string()
    .regex(/^[a-z0-9_]{1,30}$/, 'up to 30 lower-case letters, digits and "_"')
    .optional(),
  scriptExamples: keys({ read: text, write: text.optional() }).optional(),
  serve: keys({ requireApiKey: flag, dotEnv: flag }).optional(),
  resources: z.record(z.string(), resource).optional(),
  prompts: prompts.optional(),
  feed: flag,
  replaces: keys({ name: text, differences: z.array(keys({ before: text, now: text })) }).optional(),
  settings: z.record(z.string(), setting).optional(),
});

export type ServerFile = z.infer<typeof serverFile>;
export type SettingOverride = z.infer<typeof setting>;
