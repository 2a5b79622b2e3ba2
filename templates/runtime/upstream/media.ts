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
