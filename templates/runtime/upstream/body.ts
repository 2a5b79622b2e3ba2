import { ToolError } from '../errors.js';
import { isRecord, stringifyJson } from '../json.js';
import type { Api, Encoding, Endpoint, Upload } from './endpoint.js';
import { isConcreteType, isJsonType } from './media.js';
import { formPairs, joinPairs, textOf } from './parameters.js';

export interface Body {
  contentType: string;
  bytes: Buffer;
}

interface Part {
  name: string;
  bytes: Buffer;
  contentType?: string | undefined;
  filename?: string;
}

const JSON_TYPE = 'application/json';

function isUpload(value: unknown): value is Upload {
  return isRecord(value) && typeof value.filename === 'string' && typeof value.data_base64 === 'string';
}

/** Buffer.from skips what it cannot read, which would store a damaged file without a word. */
function bytesOf(upload: Upload): Buffer {
  const digits = upload.data_base64.replace(/\s+/g, '').replace(/={1,2}$/, '');
  if (/[^\w+/-]/.test(digits) || digits.length % 4 === 1) {
    throw new ToolError(
      'invalid-input',
      'data_base64 is not base64. Send the bytes of the file in base64, with no "data:" prefix.',
    );
  }
  return Buffer.from(digits, 'base64');
}

function typeOf(upload: Upload, declared: string | undefined): string {
  if (!upload.mime) return isConcreteType(declared) ? declared : 'application/octet-stream';
  if (isConcreteType(upload.mime)) return upload.mime;
  throw new ToolError('invalid-input', 'mime must be one media type, such as image/png.');
}

function json(value: unknown, api: Api): Buffer {
  const text = stringifyJson(value);
  if (!api.asciiJson) return Buffer.from(text);
  return Buffer.from(
    text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}

function fieldsOf(value: unknown): [string, unknown][] {
  if (!isRecord(value)) throw new ToolError('invalid-input', 'The body must be an object of form fields.');
  return Object.entries(value).filter(([, field]) => field !== undefined);
}

function hasStyle(encoding: Encoding): boolean {
  return encoding.style !== undefined || encoding.explode !== undefined;
}

function form(value: unknown, endpoint: Endpoint): Buffer {
  const pairs = fieldsOf(value).flatMap(([name, field]) => {
    const encoding = endpoint.encodings?.[`body.${name}`] ?? {};
    // OpenAPI sends an object field as JSON unless its encoding names a style.
    return formPairs(
      name,
      field,
      isRecord(field) && !hasStyle(encoding) ? { contentType: JSON_TYPE } : encoding,
    );
  });
  return Buffer.from(joinPairs(pairs));
}

/** Some apps join a part's file name to a folder, so only its last segment goes out. */
function safeFilename(filename: string): string {
  const last = filename.split(/[/\\]/).at(-1) ?? '';
  return /^\.*$/.test(last) ? 'file' : last.replace(/\p{Cc}/gu, '_');
}

function partsOf(name: string, value: unknown, encoding: Encoding, api: Api): Part[] {
  const declared = isConcreteType(encoding.contentType) ? encoding.contentType : undefined;
  if (isUpload(value)) {
    const filename = safeFilename(value.filename);
    return [{ name, filename, bytes: bytesOf(value), contentType: typeOf(value, declared) }];
  }
  const holdsFiles = Array.isArray(value) && value.some(isUpload);
  if (!holdsFiles && declared !== undefined && isJsonType(declared)) {
    return [{ name, bytes: json(value, api), contentType: declared }];
  }
  if (!holdsFiles && hasStyle(encoding)) {
    return formPairs(name, value, { style: encoding.style, explode: encoding.explode }).map(
      ([key, text]) => ({
        name: decodeURIComponent(key),
        bytes: Buffer.from(decodeURIComponent(text)),
      }),
    );
  }
  if (Array.isArray(value)) return value.flatMap((item) => partsOf(name, item, encoding, api));
  if (isRecord(value)) return [{ name, bytes: json(value, api), contentType: JSON_TYPE }];
  return [{ name, bytes: Buffer.from(textOf(value)), contentType: declared }];
}

/** The escapes that browsers use in a part's header. */
function quoted(text: string): string {
  return `"${text.replace(/["\\\r\n]/g, encodeURIComponent)}"`;
}

function multipart(value: unknown, mediaType: string, endpoint: Endpoint, api: Api): Body {
  const boundary = `----${crypto.randomUUID()}`;
  const chunks = fieldsOf(value)
    .flatMap(([name, field]) => partsOf(name, field, endpoint.encodings?.[`body.${name}`] ?? {}, api))
    .flatMap((part) => {
      const filename = part.filename === undefined ? '' : `; filename=${quoted(part.filename)}`;
      const type = part.contentType === undefined ? '' : `Content-Type: ${part.contentType}\r\n`;
      const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(part.name)}${filename}\r\n${type}\r\n`;
      return [Buffer.from(head), part.bytes, Buffer.from('\r\n')];
    });
  return {
    contentType: `${mediaType}; boundary=${boundary}`,
    bytes: Buffer.concat([...chunks, Buffer.from(`--${boundary}--\r\n`)]),
  };
}

export function encodeBody(api: Api, endpoint: Endpoint, given: unknown): Body | undefined {
  if (given === undefined && !endpoint.body?.required) return undefined;
  if (endpoint.body === undefined) {
    throw new ToolError('invalid-input', `${endpoint.id} takes no body. Leave it out.`);
  }
  const { format, mediaType } = endpoint.body;
  // Text always goes out as UTF-8, so another label would have the app misread it.
  const label = format === 'file' ? mediaType : mediaType.replace(/(?<=charset=)(?!"?utf-8)[^;]*/i, 'utf-8');
  const declaredOr = (usual: string): string => (isConcreteType(label) ? label : usual);
  const value = given === undefined ? {} : given;
  switch (format) {
    case 'json':
      if (
        endpoint.body.multipartForFiles &&
        Object.values(value ?? {})
          .flat()
          .some(isUpload)
      ) {
        return multipart(value, 'multipart/form-data', endpoint, api);
      }
      return { contentType: declaredOr(JSON_TYPE), bytes: json(value, api) };
    case 'form':
      return { contentType: declaredOr('application/x-www-form-urlencoded'), bytes: form(value, endpoint) };
    case 'multipart':
      return multipart(value, declaredOr('multipart/form-data'), endpoint, api);
    case 'text':
      if (typeof value === 'object') throw new ToolError('invalid-input', 'The body must be text.');
      return { contentType: declaredOr('text/plain; charset=utf-8'), bytes: Buffer.from(String(value)) };
    case 'file':
      if (!isUpload(value)) {
        throw new ToolError('invalid-input', 'The body must be a file: { filename, data_base64, mime? }.');
      }
      return { contentType: declaredOr(typeOf(value, undefined)), bytes: bytesOf(value) };
  }
}
