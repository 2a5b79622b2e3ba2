// Each person's token for the app, by their subject. The file is read again when it changes.
import { readFileSync, statSync } from 'node:fs';
import { parse } from 'lossless-json';
import { SettingError } from '../errors.js';
import { withHome } from '../home.js';
import { isRecord } from '../json.js';
import { quote } from '../words.js';

const FORM = 'a JSON object in UTF-8, like {"subject": "token"}';

/** Gives the rest of a sentence when the text will not do. No message quotes a token. */
function tokensIn(text: string): Map<string, string> | string {
  const twice = new Set<string>();
  let parsed: unknown;
  try {
    parsed = parse(text, null, { onDuplicateKey: ({ key }) => void twice.add(key) });
  } catch {
    return `must hold ${FORM}`;
  }
  if (!isRecord(parsed)) return `must hold ${FORM}`;
  const tokens = new Map<string, string>();
  for (const [written, token] of Object.entries(parsed)) {
    const subject = written.trim();
    if (tokens.has(subject) || twice.has(written))
      return `gives the subject ${quote(subject)} twice. Keep one`;
    // In a file that is the wrong way round, the key is the token.
    if (typeof token !== 'string' || !/^\P{Cc}+$/u.test(token.trim()))
      return `has no token in entry ${tokens.size + 1}. It must hold ${FORM}`;
    tokens.set(subject, token.trim());
  }
  return tokens;
}

export class TokenFile {
  readonly #path: string;
  readonly #setting: string;
  #read: { stamp: string; tokens: ReadonlyMap<string, string> } | undefined;

  constructor(path: string, setting: string) {
    this.#path = withHome(path);
    this.#setting = setting;
  }

  /** Throws a SettingError while the file is unusable: an earlier copy may let in somebody who was just taken out. */
  current(): ReadonlyMap<string, string> {
    let tokens: ReadonlyMap<string, string> | string;
    try {
      const { ino, size, ctimeNs } = statSync(this.#path, { bigint: true });
      const stamp = `${ino} ${size} ${ctimeNs}`;
      if (this.#read?.stamp === stamp) return this.#read.tokens;
      tokens = tokensIn(new TextDecoder().decode(readFileSync(this.#path)));
      if (typeof tokens !== 'string') this.#read = { stamp, tokens };
    } catch (error) {
      // Node's message holds the path, which may be the tokens themselves, pasted into the variable.
      tokens = `must name a readable file (${(error as NodeJS.ErrnoException).code})`;
    }
    if (typeof tokens === 'string') throw new SettingError(`${this.#setting} ${tokens}.`);
    return tokens;
  }
}
