// The keys of server.yaml for what a client offers a person to pick from.
import * as z from 'zod';
import { keys, text } from './vocabulary.js';

const name = z.string().regex(/^[a-z][a-z0-9_]{0,63}$/, 'a name in lower case, such as weekly_review');
const listCall = keys({ tool: text, with: z.record(z.string(), z.unknown()).optional() });

export const resource = keys({
  uriTemplate: text,
  description: text,
  mimeType: text.optional(),
  tool: text.optional(),
  list: keys({ record: text, recent: listCall, search: listCall.optional() }).optional(),
});

const promptArgument = keys({
  description: text,
  default: z.union([text, z.number()]).optional(),
  record: text.optional(),
});

export const prompts = z.record(
  name,
  keys({
    title: text,
    description: text,
    arguments: z.record(name, promptArgument).optional(),
    tools: z.array(text),
    text,
  }),
);

export type ResourceOverride = z.infer<typeof resource>;
export type PromptOverride = z.infer<typeof prompts>[string];
export type ListCallOverride = z.infer<typeof listCall>;
