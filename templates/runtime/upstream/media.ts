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

export function charsetOf(contentType: string): string {
  return (
    (contentType.includes(';') && new MIMEType(contentType.replace(/^[^;]*/, 'a/b')).params.get('charset')) ||
    'UTF-8'
  );
}

/** Undefined for bytes that are not text in the declared charset. Replacement characters would pass for real ones. */
export function declaredText(bytes: Uint8Array, contentType: string): string | undefined {
  try {
    const decoder = new TextDecoder(charsetOf(contentType), { fatal: true });
    // In one call, Node 20 reads windows-1252 as Latin-1, which has no euro sign and no curly quotes.
    return decoder.decode(bytes, { stream: decoder.encoding !== 'utf-8' }) + decoder.decode();
  } catch {
    return undefined;
  }
}
