import { readFileSync, statSync } from 'node:fs';
import yaml from 'js-yaml';
import { parse as parseStrictly } from 'lossless-json';
import type { Diagnostics } from '../diagnostics.js';
import type { Place, Source } from '../source.js';
import { messageOf } from '../user-error.js';
import {
  findExcess,
  MAX_BYTES,
  MAX_DEPTH,
  MAX_VALUES,
  type Problem,
  TOO_DEEP,
  TOO_LARGE,
  TOO_MANY_VALUES,
} from './limits.js';
import { Positions, startOf } from './positions.js';

/** YAML 1.2's core types, so that dates and `no` stay text, plus `<<` merge keys. */
const YAML_OPTIONS = {
  schema: yaml.CORE_SCHEMA.extend({
    implicit: [
      new yaml.Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' }),
    ],
  }),
  // The parser spends up to two of its levels on a scalar.
  maxDepth: MAX_DEPTH + 2,
  maxTotalMergeKeys: MAX_VALUES / 4,
};

/** Reads YAML or JSON. A file that is empty, or all comments, has the value `null`. */
export function readSource(file: string, diagnostics: Diagnostics): Source | undefined {
  const bytes = readBytes(file);
  if ('code' in bytes) return report(diagnostics, startOf(file), bytes);
  return parseSource(file, bytes, diagnostics);
}

export function parseSource(file: string, bytes: Uint8Array, diagnostics: Diagnostics): Source | undefined {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const problem = { code: 'not-utf8', message: 'The file is not UTF-8 text.', hint: 'Save it as UTF-8.' };
    return report(diagnostics, startOf(file), problem);
  }
  const positions = new Positions(file, text);
  const json = /\.json$/i.test(file) || (!/\.ya?ml$/i.test(file) && /^\s*\{/.test(text));
  let value: unknown;
  try {
    value = json ? parseJson(text) : parseYaml(text);
  } catch (error) {
    const { reason, offset } = describeFailure(error);
    return reportPasted(text, positions, diagnostics)
      ? undefined
      : report(diagnostics, positions.at(offset), explain(reason, json));
  }
  const excess = findExcess(value);
  if (excess) return report(diagnostics, positions.locate(excess.pointer), excess.problem);
  return { file, value, locate: (pointer) => positions.locate(pointer) };
}

export function report(diagnostics: Diagnostics, place: Place, { code, message, hint }: Problem): undefined {
  diagnostics.error(place, code, message, hint);
  return undefined;
}

function readBytes(file: string): Uint8Array | Problem {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return { code: 'missing-file', message: 'There is no such file.', hint: 'Check the path.' };
    if (!stats.isFile()) {
      return { code: 'unreadable-file', message: 'This is not a file.', hint: 'Name a YAML or JSON file.' };
    }
    return stats.size > MAX_BYTES ? TOO_LARGE : readFileSync(file);
  } catch (error) {
    const message = `The file cannot be read: ${messageOf(error)}`;
    return { code: 'unreadable-file', message, hint: 'Check the path and its permissions.' };
  }
}

function parseJson(text: string): unknown {
  // JSON.parse lets the last of two equal keys win and often gives no position, but it alone keeps `__proto__`.
  parseStrictly(text, null, Number);
  return JSON.parse(text);
}

function parseYaml(text: string): unknown {
  const documents = yaml.loadAll(text, null, YAML_OPTIONS).filter((document) => document !== null);
  if (documents.length > 1) throw new Error('the file holds several documents, separated by ---');
  return documents[0] ?? null;
}

/** Text copied from a chat or a web page fails for reasons that cannot be seen, often on a later line. */
function reportPasted(text: string, positions: Positions, diagnostics: Diagnostics): boolean {
  const found = /^```|^(?: *| *[\w"-]+:)\u00A0/m.exec(text);
  if (!found || (found[0] === '```' && found.index > text.search(/\S/))) return false;
  const [message, hint] =
    found[0] === '```'
      ? ['The file starts with a Markdown code fence.', 'Remove the ``` lines.']
      : ['This line has a no-break space where a plain one belongs.', 'Type its spaces again.'];
  diagnostics.error(positions.at(found.index), 'syntax-error', message, hint);
  return true;
}

function describeFailure(error: unknown): { reason: string; offset: number } {
  if (error instanceof yaml.YAMLException) return { reason: error.reason, offset: error.mark?.position ?? 0 };
  const [, reason = messageOf(error), offset = 0] = /^(.*) at position (\d+)$/s.exec(messageOf(error)) ?? [];
  return { reason, offset: Number(offset) };
}

function explain(reason: string, json: boolean): Problem {
  if (/^(nesting exceeded|Maximum call stack)/.test(reason)) return TOO_DEEP;
  if (reason.startsWith('merge keys exceeded')) return TOO_MANY_VALUES;
  if (/^duplicated? (mapping )?key/i.test(reason)) {
    return { code: 'duplicate-key', message: 'This key is written twice.', hint: 'Remove or rename one.' };
  }
  return {
    code: 'syntax-error',
    message: `This is not valid ${json ? 'JSON' : 'YAML'}: ${reason}.`,
    hint: json
      ? 'Look for a missing or extra comma, quote or bracket. JSON has no comments.'
      : 'Indent with spaces, and put quotes around text that holds ": " or starts with a symbol.',
  };
}
