import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { SettingError } from '../errors.js';
import { hasUnclearHome, UNCLEAR_HOME, withHome } from '../home.js';
import { type Environment, givenText } from '../settings.js';

/**
 * Later files win over earlier ones, and the real environment over all. Nothing is copied into
 * `process.env`, so a file can set this server's settings and nothing else.
 */
export function withEnvFiles(paths: string[], env: Environment, names: string[]): Environment {
  const entries = [...paths.map((path) => readEnvFile(path, names)), env].flatMap((layer) =>
    Object.entries(layer),
  );
  return Object.fromEntries(entries.filter(([, text]) => givenText(text) !== undefined));
}

function readEnvFile(path: string, names: string[]): Environment {
  let text: string;
  try {
    text = readFileSync(withHome(path), 'utf8');
  } catch (error) {
    if (hasUnclearHome(path)) throw new SettingError(`--env-file ${UNCLEAR_HOME}.`);
    throw new SettingError(`Cannot read the env file ${path} (${(error as NodeJS.ErrnoException).code}).`);
  }
  // UTF-16, which PowerShell writes, would otherwise parse as a file that sets nothing.
  if (text.includes('\0')) throw new SettingError(`The env file ${path} is not UTF-8. Save it as UTF-8.`);
  const values = parse(text);
  const problems = text.split(/\r\n?|\n/).flatMap((line, index) => {
    const problem = misreading(line.trim(), values, names);
    return problem ? [`${path}, line ${index + 1}: ${problem}`] : [];
  });
  if (problems.length > 0) throw new SettingError(problems.join('\n'));
  return values;
}

/** dotenv skips a line that it cannot read, and ends a value at a `#` where a shell would not. */
function misreading(line: string, values: Environment, names: string[]): string | undefined {
  const [, name = '', rest = ''] = /^(?:export\s+|setx?\s+|\$env:|-e?\s+)?["']?(\w+)(.*)/i.exec(line) ?? [];
  if (!names.includes(name)) return undefined;
  if (values[name] === undefined) return `Write this setting as ${name}=value.`;
  if (/^\s*[=:]\s*(?:[^\s"'`#][^#]*)?(?<!\s)#/.test(rest)) {
    return `The value of ${name} holds a #. Put the value in quotes, or a space before a comment.`;
  }
  return undefined;
}
