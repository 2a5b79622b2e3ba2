import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { SettingError } from '../errors.js';
import { type Environment, givenText } from '../settings.js';

/**
 * Later files win over earlier ones, and the real environment over all. Nothing is copied into
 * `process.env`, so a file can set this server's settings and nothing else.
 */
export function withEnvFiles(paths: string[], env: Environment): Environment {
  const entries = [...paths.map(readEnvFile), env].flatMap((layer) => Object.entries(layer));
  return Object.fromEntries(entries.filter(([, text]) => givenText(text) !== undefined));
}

function readEnvFile(path: string): Environment {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    throw new SettingError(`Cannot read the env file ${path} (${(error as NodeJS.ErrnoException).code}).`);
  }
  // UTF-16, which PowerShell writes, would otherwise parse as a file that sets nothing.
  if (text.includes('\0')) throw new SettingError(`The env file ${path} is not UTF-8. Save it as UTF-8.`);
  return parse(text);
}
