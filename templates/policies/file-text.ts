// Gives a file in the form that a model can take in: a document as text, and a picture at a size that fits.

import type { FilePart, ReadFile } from '../runtime/declared.js';
import { ToolError } from '../runtime/errors.js';
import { binaryBlock, isImageType, isTextType, mediaTypeOf } from '../runtime/results/files.js';
import { DEFAULT_ATTACHMENT_BYTES, isGiven } from '../runtime/settings.js';
import type { FileCall, LongText } from '../runtime/tool.js';
import type { Download } from '../runtime/upstream/endpoint.js';
import { charsetOf, declaredText, isHtmlType } from '../runtime/upstream/media.js';
import { documentPart } from './files/document.js';
import { isDocument, trueTypeOf } from './files/kinds.js';
import { aboutOriginal } from './files/original.js';
import { picturePart } from './files/picture.js';
import { Undecodable } from './files/protocol.js';
import { longText } from './long-text.js';

/** A document's text or a scaled picture is small, so the file may be larger than one that is passed on whole. */
const MOST_DECODED_BYTES = 50 * 2 ** 20;

type Options = NonNullable<Parameters<ReadFile>[1]>;

function textPart(file: Download, call: FileCall, beside: object): FilePart {
  const { bytes, contentType } = file;
  const exact = declaredText(bytes, contentType);
  const whole = exact ?? new TextDecoder(charsetOf(bytes, contentType)).decode(bytes);
  const warning = `Some bytes are not text in the file's charset, and show as \ufffd. ${aboutOriginal(file)}`;
  const said = exact === undefined ? { hint: warning } : {};
  const format = isHtmlType(contentType) ? 'html' : 'plain';
  return { ...call.text(call.scrub(whole), { format, beside: { ...beside, ...said } }), ...said };
}

async function partOf(file: Download, call: FileCall, options: Options): Promise<FilePart> {
  const { beside = {}, uri = call.uri, leavesOutBinary } = options;
  const type = mediaTypeOf(file);
  const { maxAttachmentBytes: most } = call.settings;
  if (file.bytes.length > most && !isDocument(type) && !isImageType(type)) {
    const advice = `Raise ${call.settingName('maxAttachmentBytes')} to read it.`;
    const message = `The file has ${file.bytes.length} bytes, over the limit of ${most}. ${advice}`;
    throw new ToolError('invalid-input', message, { tooLarge: true });
  }
  if (call.args.original) return { block: binaryBlock(file, uri) };
  if (isDocument(type)) return documentPart(file, call, beside);
  if (isTextType(type)) return textPart(file, call, beside);
  if (call.args.find !== undefined)
    throw new Undecodable(
      'no_text',
      'find needs text, a PDF or a docx, and this file is none. Leave find out.',
    );
  if (isImageType(type)) return picturePart(file, call);
  if (!leavesOutBinary) return { block: binaryBlock(file, uri) };
  throw new Undecodable('unsupported', 'This is not text, a PDF, a docx or a picture.');
}

function reader(call: FileCall): ReadFile {
  const { original, find, offset } = call.args;
  if (original && (find !== undefined || offset)) {
    const advice = 'Leave original out to search or slice its text.';
    throw new ToolError('invalid-input', `original gives the whole file. ${advice}`);
  }
  return async (file, options = {}) => {
    try {
      return await partOf({ ...file, contentType: trueTypeOf(file) }, call, options);
    } catch (error) {
      if (error instanceof Undecodable)
        return { unreadable: error.why, hint: `${error.message} ${aboutOriginal(file)}` };
      throw error;
    }
  };
}

export function fileText(): LongText {
  const mostBytes: NonNullable<LongText['files']>['mostBytes'] = (settings) =>
    isGiven(settings, 'maxAttachmentBytes') || settings.maxAttachmentBytes !== DEFAULT_ATTACHMENT_BYTES
      ? settings.maxAttachmentBytes
      : MOST_DECODED_BYTES;
  return { ...longText({}), files: { mostBytes, reader } };
}
