// What a file is. Apps store whatever type a browser or an extension gave it.
import { isUtf8 } from 'node:buffer';
import { bufferOf, mediaTypeOf } from '../../runtime/results/files.js';
import type { Download } from '../../runtime/upstream/endpoint.js';

export const PDF = 'application/pdf';
const DOCX = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
/** Labels that say nothing, or that a docx gets by mistake. */
const VAGUE = /\/(?:octet-stream|unknown|(?:x-|force-)?download|x-pdf|zip|x-zip-compressed|msword)$/;
/** By their first bytes, as hex. */
const SIGNATURES = Object.entries({
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
  [PDF]: /^255044462d/,
});

export function isDocument(type: string): boolean {
  return type === PDF || type === DOCX;
}

export function typeBySignature(bytes: Uint8Array): string | undefined {
  const start = bufferOf({ bytes }).toString('hex', 0, 12);
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}

/** The bytes outrank a label that is vague, or that names another document or picture. Any other label is believed. */
export function trueTypeOf(file: Download): string {
  const label = mediaTypeOf(file);
  const isVague = VAGUE.test(label);
  if (!isVague && !isDocument(label) && !/^image\/(?!svg)/.test(label)) return file.contentType;
  const signed = typeBySignature(file.bytes);
  if (signed || !isVague) return signed ?? label;
  const bytes = bufferOf(file);
  if (bytes.toString('latin1', 0, 2) === 'PK' && bytes.includes('word/document')) return DOCX;
  // Browsers upload Markdown and source files with no type.
  return isUtf8(bytes) && !bytes.includes(0) ? 'text/plain' : label;
}
