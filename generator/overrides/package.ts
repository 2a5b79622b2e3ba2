// `package` in server.yaml.
import * as z from 'zod';
import { keys } from './vocabulary.js';

const NAME = /^(?=.{1,214}$)(?!node_modules$)(?:@[a-z0-9][a-z0-9._-]*\/)?[a-z0-9][a-z0-9._-]*$/;
const NUMBER = '(?:0|[1-9]\\d{0,14})';
const LABEL = `(?:${NUMBER}|\\d*[A-Za-z-][\\dA-Za-z-]*)`;
/** Semantic Versioning without build metadata, which npm drops. */
export const VERSION = new RegExp(`^${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-${LABEL}(?:\\.${LABEL})*)?$`);

export const packageKeys = keys({
  name: z.string().regex(NAME, 'an npm name in lower case, such as notes-mcp or @team/notes-mcp').optional(),
  version: z.string().regex(VERSION, 'a version such as 1.2.0 or 1.2.0-beta.1').optional(),
});
