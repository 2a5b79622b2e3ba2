import { MIMEType } from 'node:util';

export function isJsonType(mediaType: string): boolean {
  return /^[^;,]*[/+]json\s*(?:;|$)/i.test(mediaType);
}

export function isHtmlType(mediaType: string): boolean {
  return /^\s*(?:text\/html|application\/xhtml\+xml)/i.test(mediaType);
}

/** One media type that can go into a Content-Type header: no wildcard, list or line break. */
export function isConcreteType(mediaType: string | undefined): mediaType is string {
  return mediaType !== undefined && /^[\w!#$&^.+-]+\/[\w!#$&^.+-]+(?: *;[\x20-\x7e]*)?$/.test(mediaType);
}

/** A label alone is not enough: some frameworks call any plain sentence `text/html`. */
export function isWebPage(mediaType: string, text: string): boolean {
  if (isHtmlType(mediaType)) return /<[a-z!]/i.test(text);
  return /^\s*<(?:!doctype html|html|head|body)\b/i.test(text);
}

/** Events that follow each other, perhaps without end. */
export function isStreamType(mediaType: string): boolean {
  return /^\s*(?:text\/event-stream|application\/(?:(?:x-)?(?:ndjson|jsonl(?:ines)?)|json-seq|stream\+json))\s*(?:;|$)/i.test(
    mediaType,
  );
}

/** Some frameworks put a charset on every reply, images included. */
const TAKES_CHARSET = /^\s*text\/|^[^;]*[/+-](?:json|jsonl|ndjson|xml|yaml|csv|javascript|sql|urlencoded)\b/i;
const BYTE_ORDER_MARKS = { efbbbf: 'UTF-8', feff: 'UTF-16BE', fffe: 'UTF-16LE' };

function isKnownCharset(label: string): boolean {
  try {
    return new TextDecoder(label).encoding !== '';
  } catch {
    return false;
  }
}

/**
 * As in a browser, a byte order mark outranks the label. A label that says nothing of bytes beyond ASCII,
 * such as `us-ascii` or `utf8mb4`, counts as UTF-8, which other text hardly ever passes for.
 */
export function charsetOf(bytes: Uint8Array, contentType: string): string {
  if (!TAKES_CHARSET.test(contentType)) return 'UTF-8';
  const start = Buffer.from(bytes.subarray(0, 3)).toString('hex');
  const [, marked] = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark)) ?? [];
  // MIMEType refuses a type that is not well formed, and only the parameters matter here.
  const label = new MIMEType(contentType.replace(/^[^;]*/, 'a/b')).params.get('charset') ?? '';
  return marked ?? (!/ascii|^$/i.test(label) && isKnownCharset(label) ? label : 'UTF-8');
}

/** Undefined for bytes that are not text in the declared charset. Replacement characters would pass for real ones. */
export function declaredText(bytes: Uint8Array, contentType: string): string | undefined {
  try {
    const decoder = new TextDecoder(charsetOf(bytes, contentType), { fatal: true });
    // In one call, Node 20 reads windows-1252 as Latin-1, which has no euro sign and no curly quotes.
    return decoder.decode(bytes, { stream: decoder.encoding !== 'utf-8' }) + decoder.decode();
  } catch {
    return undefined;
  }
}
