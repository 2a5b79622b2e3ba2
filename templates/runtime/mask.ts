// `mask`: hides the values of secret-named keys in what leaves. Merge and undo work on the real ones.
import { ToolError } from './errors.js';
import { isRecord } from './json.js';
import { looseName } from './nearest.js';
import { describesSecret, isSecretName, mayBeNumeric } from './secret-names.js';
import { Secrets } from './secrets.js';

const MASKED = '[masked]';

/** `name=value`, `name: value` or `"name": "value"`. */
const PAIR =
  /([\w.-]{1,100})(\\?["']?(?:=|\s?:\s?)\\?["']?(?:(?:Bearer|Basic) )?)(?=([^\s"'\\&;,<>{}[\]]+))/g;
const URL_PASSWORD = /(:\/\/[^\s/:@]*:)[^\s/@]+@/g;
/** After a colon, a plain word is the start of a complaint, as in `password: required`. */
const PLAIN_WORD = /^\p{L}\p{Ll}{0,14}[.!]?$/u;

export interface MaskRule {
  also?: string[] | undefined;
  except?: string[] | undefined;
}

/** Without a rule it hides nothing. */
export class Mask {
  readonly #rule: MaskRule | undefined;

  constructor(rule?: MaskRule) {
    this.#rule = rule;
  }

  hides(name: string): boolean {
    return (
      this.#rule !== undefined &&
      !this.#lists('except', name) &&
      (this.#lists('also', name) || isSecretName(name))
    );
  }

  /** A copy with the secrets hidden, at any depth. `name` is the key that the value itself has. */
  value<T>(value: T, name = ''): T {
    return this.#replacing(value, name, () => MASKED) as T;
  }

  /** For a header or the app's words. `sent` is the request, whose secrets an error may quote. */
  text(text: string, sent?: unknown): string {
    if (!this.#rule) return text;
    const known = new Secrets();
    this.#replacing(sent, '', (secret) => known.add(String(secret)));
    const scrubbed = known.scrub(text).replace(URL_PASSWORD, `$1${MASKED}@`);
    let [shown, end] = ['', 0];
    for (const { 0: head, 1: name = '', 2: joint = '', 3: value = '', index } of scrubbed.matchAll(PAIR)) {
      const isComplaint = /^\s?:\s?$/.test(joint) && PLAIN_WORD.test(value);
      if (index < end || isComplaint || !this.hides(name)) continue;
      shown += scrubbed.slice(end, index) + head + MASKED;
      end = index + head.length + value.length;
    }
    return shown + scrubbed.slice(end);
  }

  /** A model that copies a record would put the mask in the place of the secret. */
  refuseIn(value: unknown, path: string[] = []): void {
    if (!this.#rule) return;
    if (Array.isArray(value)) for (const item of value) this.refuseIn(item, path);
    if (isRecord(value))
      for (const [key, child] of Object.entries(value)) this.refuseIn(child, [...path, key]);
    if (typeof value !== 'string' || !value.includes(MASKED)) return;
    if (value.trim() !== MASKED && !path.some((key) => this.hides(key))) return;
    throw new ToolError(
      'invalid-input',
      `${path.join('.')} holds ${MASKED}, which stands for a secret that results hide. Nothing was sent. Leave it out, or give the real value.`,
    );
  }

  #lists(list: keyof MaskRule, name: string): boolean {
    return this.#rule?.[list]?.some((listed) => looseName(listed) === looseName(name)) === true;
  }

  #replacing(root: unknown, rootName: string, replace: (secret: unknown) => unknown): unknown {
    if (!this.#rule) return root;
    // The items of a long list repeat their keys.
    const verdicts = new Map<string, boolean>();
    const visit = (value: unknown, name: string, inSecret: boolean): unknown => {
      if (!verdicts.has(name)) verdicts.set(name, this.hides(name));
      const isSecret =
        verdicts.get(name) || (inSecret && !describesSecret(name) && !this.#lists('except', name));
      if (Array.isArray(value)) return value.map((item) => visit(item, name, inSecret));
      if (isRecord(value))
        return Object.fromEntries(
          Object.entries(value).map(([key, child]) => [key, visit(child, key, isSecret)]),
        );
      if (!isSecret || !value || value === true) return value;
      const isCount = typeof value === 'number' && !mayBeNumeric(name) && !this.#lists('also', name);
      return isCount ? value : replace(value);
    };
    return visit(root, rootName, false);
  }
}
