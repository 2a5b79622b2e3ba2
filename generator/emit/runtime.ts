import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { operationFile } from '../overrides/operation-file.js';
import { serverFile } from '../overrides/server-file.js';
import { toolcastPath } from '../package/home.js';
import { BANNER } from './module.js';

function sourcesIn(folder: string): [string, string][] {
  const root = toolcastPath('templates', folder);
  const names = fs
    .readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'));
  return names.map((name) => [
    name.split(path.sep).join('/'),
    fs.readFileSync(path.join(root, name), 'utf8').replaceAll('\r\n', '\n'),
  ]);
}

/** What all the servers of one output folder share: the runtime, and the schemas of the override files. */
export function commonFiles(): Map<string, string> {
  const jsonSchema = (schema: z.ZodType): string => `${JSON.stringify(z.toJSONSchema(schema), null, 2)}\n`;
  return new Map([
    ...sourcesIn('runtime').map(([name, text]) => [`runtime/${name}`, BANNER + text] as const),
    ...sourcesIn('policies').map(
      ([name, text]) =>
        [`runtime/policies/${name}`, BANNER + text.replace(/(?<=from '(?:\.\.\/)+)runtime\//g, '')] as const,
    ),
    ['operation.schema.json', jsonSchema(operationFile)],
    ['server.schema.json', jsonSchema(serverFile)],
  ]);
}
