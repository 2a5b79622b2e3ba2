// Tells a secret by the name of its key, for `mask` and for what `init` proposes.

/** These are secrets also at the end of a name that is run together, as in `clientsecret`. */
const LONG_WORDS = 'pass(?:word|wd|phrase|code)|secret|token|credential|api_?key';
const WORDS = [
  'pass|pwd|jwt|salt|cookie|authorization|psk|t?otp',
  '(?:private|access|secret|signing|session|auth|license|encryption|preshared|master)_?key',
  '(?:pin|recovery|backup)_code',
].join('|');
const FORMS = 'hash|data|value|string|header|key|pem|base64|plain|plaintext|confirmation';
const SECRET = new RegExp(`(?:${LONG_WORDS}|(?:^|_)(?:${WORDS}))s?(?:_(?:${FORMS}))?_?\\d*$`);
/** A place in a list, or a word about a secret, as in `has_password`. */
const HARMLESS =
  /(?:^|_)(?:page|next|prev|previous|continuation|pagination|cursor|sync|idempotency|per)_?token$|^(?:has|is|must|requires?|needs|max|min|num|total)_/;
const NUMERIC = /(?:password|passcode|secret|_code|otp)$/;
/** What describes a secret, inside the object that holds it. */
const DESCRIPTIVE =
  /(?:^|_)(?:id|name|username|title|label|description|type|kind|scopes?|status|state|visibility|url|at|date|time|created|updated|expires)$/;

function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/([A-Z])([A-Z][a-z]{2})/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/^_|_$/g, '');
}

export function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  return SECRET.test(words) && !HARMLESS.test(words);
}

/** Under most secret names, a number is a count. */
export function mayBeNumeric(name: string): boolean {
  return NUMERIC.test(wordsOf(name));
}

export function describesSecret(name: string): boolean {
  return DESCRIPTIVE.test(wordsOf(name));
}
