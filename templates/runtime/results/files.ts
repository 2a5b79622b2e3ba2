import type { ContentBlock } from '../contract.js';
import { isRecord } from '../json.js';
import type { Secrets } from '../secrets.js';
import type { Download } from '../upstream/endpoint.js';
import { declaredText, isStreamType } from '../upstream/media.js';

/** The types that clients can show to a model. Any other image would fail the model's whole request. */
const IMAGE = /^image\/(?:png|jpeg|gif|webp)$/;
const TEXT = /^text\/|[/+](?:json|xml|yaml|x-yaml|javascript|toml)$/;

export function isDownload(value: unknown): value is Download {
  return isRecord(value) && value.bytes instanceof Uint8Array;
}

export function bufferOf({ bytes }: Pick<Download, 'bytes'>): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function mediaTypeOf({ contentType }: Pick<Download, 'contentType'>): string {
  return contentType.replace(/;.*/s, '').trim().toLowerCase() || 'application/octet-stream';
}

/** Once a file is base64, a secret inside it can no longer be found. */
export function scrubFile(file: Download, secrets: Secrets): Download {
  const text = bufferOf(file).toString('latin1');
  return secrets.foundIn(text) ? { ...file, bytes: Buffer.from(secrets.scrub(text), 'latin1') } : file;
}

export function isImageType(mediaType: string): boolean {
  return IMAGE.test(mediaType);
}

export function isTextType(mediaType: string): boolean {
  return TEXT.test(mediaType) || isStreamType(mediaType);
}

export function fileBlock(file: Download, uri: string): ContentBlock {
  const text = isTextType(mediaTypeOf(file)) ? declaredText(file.bytes, file.contentType) : undefined;
  return text === undefined ? binaryBlock(file, uri) : { type: 'text', text };
}

export function binaryBlock(file: Download, uri: string): ContentBlock {
  const mimeType = mediaTypeOf(file);
  const data = bufferOf(file).toString('base64');
  if (isImageType(mimeType)) return { type: 'image', data, mimeType };
  if (mimeType.startsWith('audio/')) return { type: 'audio', data, mimeType };
  return { type: 'resource', resource: { uri, mimeType, blob: data } };
}
