// A picture that every client can show: as it is where that will do, and otherwise scaled and upright.
import type { FilePart } from '../../runtime/declared.js';
import { binaryBlock } from '../../runtime/results/files.js';
import type { FileCall } from '../../runtime/tool.js';
import type { Download } from '../../runtime/upstream/endpoint.js';
import { decode } from './decode.js';
import { typeBySignature } from './kinds.js';
import { aboutOriginal } from './original.js';
import { pictureHeader } from './picture-header.js';
import {
  damaged,
  LONGEST_SIDE,
  MOST_PICTURE_BYTES,
  overLimit,
  type Scaled,
  Undecodable,
} from './protocol.js';

const MOST_MEGAPIXELS = 65;

export async function picturePart(file: Download, call: FileCall): Promise<FilePart> {
  const isSmall = file.bytes.length <= MOST_PICTURE_BYTES;
  if (/gif|webp/.test(typeBySignature(file.bytes) ?? '')) {
    if (isSmall) return { block: binaryBlock(file, call.uri) };
    throw new Undecodable('unsupported', 'The picture is large, and only a JPEG or a PNG can be scaled.');
  }
  const header = pictureHeader(file.bytes);
  // An image block that is no picture would fail the model's whole request.
  if (!header) throw damaged('JPEG, PNG, GIF or WebP');
  const { width, height, orientation } = header;
  if (isSmall && orientation === 1 && Math.max(width, height) <= LONGEST_SIDE)
    return { block: binaryBlock(file, call.uri) };
  if (width * height > MOST_MEGAPIXELS * 1e6) throw overLimit(`has over ${MOST_MEGAPIXELS} megapixels`);
  if (header.isCmyk)
    throw new Undecodable(
      'unsupported',
      'The picture is a CMYK JPEG, made for print, which cannot be scaled here.',
    );

  const { default: source } = await import('./picture-worker.ts?bundled');
  const scaled = await decode<Scaled>(source, file.bytes, call);
  const [from, to] = [
    orientation > 4 ? `${height}x${width}` : `${width}x${height}`,
    `${scaled.width}x${scaled.height}`,
  ];
  const said = [
    from === to ? 'Compressed as a JPEG.' : `Scaled from ${from} to ${to}.`,
    orientation !== 1 && 'Turned upright.',
    scaled.background && `Transparent parts are ${scaled.background}.`,
    header.isAnimated && 'This is one frame of an animation.',
    aboutOriginal(file),
  ];
  return {
    scaled: { from, to },
    hint: said.filter(Boolean).join(' '),
    block: binaryBlock({ bytes: scaled.bytes, contentType: 'image/jpeg' }, call.uri),
  };
}
