import { ToolError } from '../errors.js';
import { isRecord, stringifyJson } from '../json.js';
import type { Encoding, Endpoint } from './endpoint.js';
import { isJsonType } from './media.js';
import { encodeLiteral } from './url.js';

/** A name and a value, both already percent-encoded. */
export type Pair = [name: string, value: string];
type Encode = (text: string) => string;

const DELIMITERS: Record<string, string> = { spaceDelimited: '%20', pipeDelimited: '%7C' };

export function percentEncode(text: string): string {
  try {
    return encodeURIComponent(text).replace(
      /[!'()*]/g,
      (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
    );
  } catch {
    throw new ToolError('invalid-input', 'A value holds half of a Unicode character. Send the whole text.');
  }
}

/** `#`, `&` and `+` stay encoded even here: they would end the value or turn into a space. */
function encodeKeepingReserved(text: string): string {
  return percentEncode(text)
    .replace(/%(?:3A|2F|3F|5B|5D|40|21|24|27|28|29|2A|2C|3B|3D)/g, decodeURIComponent)
    .replace(/%25(?=[0-9A-Fa-f]{2})/g, '%');
}

/** The `cookie` style escapes nothing, so whatever would end a cookie has to be refused. */
function cookieValue(text: string): string {
  if (fitsHeader(text) && !text.includes(';')) return text;
  throw new ToolError(
    'invalid-input',
    'A cookie cannot hold ";", a line break or text outside Latin-1. Remove it, or escape it as the API says.',
  );
}

function cookieName(name: string): string {
  if (isHeaderName(name)) return name;
  throw new ToolError('invalid-input', `${JSON.stringify(name)} is not a legal cookie name.`);
}

/** No style defines nesting, so what is nested travels as JSON. */
export function textOf(value: unknown): string {
  if (value === null) return '';
  return typeof value === 'object' ? stringifyJson(value) : String(value);
}

function inMediaType(value: unknown, { contentType }: Encoding): unknown {
  if (contentType === undefined) return value;
  return isJsonType(contentType) ? stringifyJson(value) : textOf(value);
}

function givenEntries(values: Record<string, unknown> = {}): [string, unknown][] {
  return Object.entries(values).filter(([, value]) => value !== undefined && value !== null);
}

/** An array's items, an object's keys and values in turn (or as `key=value`), or the one value. */
function pieces(value: unknown, explode: boolean, encode: Encode): string[] {
  if (Array.isArray(value)) return value.map((item) => encode(textOf(item)));
  if (!isRecord(value)) return [encode(textOf(value))];
  const pairs = givenEntries(value).map(([key, item]) => [encode(key), encode(textOf(item))]);
  return explode ? pairs.map((pair) => pair.join('=')) : pairs.flat();
}

function deepPairs(name: string, value: unknown, encode: Encode): Pair[] {
  if (!Array.isArray(value) && !isRecord(value)) return [[percentEncode(name), encode(textOf(value))]];
  return Object.entries(value).flatMap(([key, item]) =>
    item === undefined ? [] : deepPairs(`${name}[${key}]`, item, encode),
  );
}

/** The styles of a query, a cookie and a form field. */
export function formPairs(name: string, given: unknown, encoding: Encoding = {}): Pair[] {
  const value = inMediaType(given, encoding);
  const { style = 'form', explode = style === 'form' || style === 'cookie' } = encoding;
  const encodeName = style === 'cookie' ? cookieName : percentEncode;
  const encode =
    style === 'cookie' ? cookieValue : encoding.allowReserved ? encodeKeepingReserved : percentEncode;
  if (style === 'deepObject') return deepPairs(name, value, encode);
  if (explode && isRecord(value)) {
    return givenEntries(value).flatMap(([key, item]) =>
      formPairs(key, isRecord(item) ? textOf(item) : item, encoding),
    );
  }
  const items = pieces(value, false, encode);
  if (explode) return items.map((item) => [encodeName(name), item]);
  return items.length === 0 ? [] : [[encodeName(name), items.join(DELIMITERS[style] ?? ',')]];
}

export function joinPairs(pairs: Pair[], separator = '&'): string {
  return pairs.map((pair) => pair.join('=')).join(separator);
}

function pathValue(name: string, given: unknown, encoding: Encoding = {}): string {
  if (given === undefined || given === null) {
    throw new ToolError('invalid-input', `The path value "${name}" is missing. Give it and try again.`);
  }
  const value = inMediaType(given, encoding);
  const { style = 'simple', explode = false } = encoding;
  const encode: Encode = encoding.allowReserved
    ? (text) => text.split('/').map(percentEncode).join('/')
    : percentEncode;
  const items = pieces(value, explode, encode);
  if (/(?:^|\/)\.{0,2}(?:\/|$)/.test(items.join(''))) {
    throw new ToolError(
      'invalid-input',
      `The path value "${name}" cannot be empty, "." or "..": that would address something else.`,
    );
  }
  if (style === 'label') return `.${items.join(explode ? '.' : ',')}`;
  if (style !== 'matrix') return items.join(',');
  const prefix = explode && isRecord(value) ? ';' : `;${percentEncode(name)}=`;
  return prefix + items.join(explode ? prefix : ',');
}

export function fillPath(template: string, endpoint: Endpoint, values: Record<string, unknown> = {}): string {
  return template.replace(/\{([^{}]+)\}|[^{]+/g, (text: string, name: string | undefined) => {
    if (name === undefined) return encodeLiteral(text);
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    return pathValue(name, value, endpoint.encodings?.[`path.${name}`]);
  });
}

export function queryPairs(endpoint: Endpoint, values?: Record<string, unknown>): Pair[] {
  return givenEntries(values).flatMap(([name, value]) =>
    formPairs(name, value, endpoint.encodings?.[`query.${name}`]),
  );
}

export function cookiePairs(endpoint: Endpoint, values?: Record<string, unknown>): Pair[] {
  return givenEntries(values).flatMap(([name, value]) => {
    const encoding = endpoint.encodings?.[`cookie.${name}`];
    const pairs = formPairs(name, value, encoding);
    if (encoding?.style !== 'cookie' && /%0[AD]/.test(joinPairs(pairs))) {
      throw new ToolError('invalid-input', `The cookie "${name}" cannot hold a line break. Remove it.`);
    }
    return pairs;
  });
}

export function fitsHeader(value: string): boolean {
  return /^[\t\x20-\x7e\xa0-\xff]*$/.test(value);
}

export function isHeaderName(name: string): boolean {
  return /^[\w!#$%&'*+.^`|~-]+$/.test(name);
}

/** Header parameters by lower-case name. */
export function headerValues(endpoint: Endpoint, values?: Record<string, unknown>): [string, string][] {
  return givenEntries(values).map(([name, given]) => {
    const encoding = endpoint.encodings?.[`header.${name}`] ?? {};
    const value = pieces(inMediaType(given, encoding), encoding.explode ?? false, String).join(',');
    if (!isHeaderName(name)) {
      throw new ToolError('invalid-input', `${JSON.stringify(name)} is not a legal header name.`);
    }
    if (!fitsHeader(value)) {
      throw new ToolError(
        'invalid-input',
        `The header "${name}" cannot hold a line break, a control character or text outside Latin-1. Remove it.`,
      );
    }
    return [name.toLowerCase(), value];
  });
}
