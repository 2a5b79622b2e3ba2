// What a JPEG or a PNG says of itself before its pixels.
import { bufferOf } from '../../runtime/results/files.js';
import { typeBySignature } from './kinds.js';

export interface PictureHeader {
  isPng: boolean;
  width: number;
  height: number;
  /** EXIF's, from 1 (upright) to 8. */
  orientation: number;
  isCmyk?: boolean;
  isAnimated?: boolean;
}

const ORIENTATION_TAG = 0x112;
/** Far more than any real file has before its pixels. */
const MOST_SEGMENTS = 10_000;

function orientationIn(tiff: Buffer): number {
  if (tiff.length < 8) return 1;
  const view = new DataView(tiff.buffer, tiff.byteOffset, tiff.length);
  const isLittle = tiff[0] === 0x49;
  const directory = view.getUint32(4, isLittle);
  if (directory + 2 > tiff.length) return 1;
  const end = Math.min(directory + 2 + 12 * view.getUint16(directory, isLittle), tiff.length);
  for (let at = directory + 2; at + 12 <= end; at += 12) {
    const value = view.getUint16(at + 8, isLittle);
    if (view.getUint16(at, isLittle) === ORIENTATION_TAG && value >= 1 && value <= 8) return value;
  }
  return 1;
}

function jpegHeader(file: Buffer): PictureHeader | undefined {
  let orientation: number | undefined;
  for (let [at, seen] = [2, 0]; at + 10 <= file.length && seen < MOST_SEGMENTS; seen++) {
    const marker = file.readUInt8(at + 1);
    // Padding may come between segments.
    if (file[at] !== 0xff || marker === 0xff || marker === 0) {
      at += 1;
      continue;
    }
    const segment = file.subarray(at + 4, at + 2 + file.readUInt16BE(at + 2));
    if (marker === 0xe1 && segment.toString('latin1', 0, 5) === 'Exif\0')
      orientation ??= orientationIn(segment.subarray(6));
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)) {
      const [height, width] = [file.readUInt16BE(at + 5), file.readUInt16BE(at + 7)];
      return { isPng: false, width, height, orientation: orientation ?? 1, isCmyk: file[at + 9] === 4 };
    }
    at += 4 + segment.length;
  }
  return undefined;
}

function pngHeader(file: Buffer): PictureHeader | undefined {
  if (file.length < 24 || file.toString('latin1', 12, 16) !== 'IHDR') return undefined;
  const header: PictureHeader = {
    isPng: true,
    width: file.readUInt32BE(16),
    height: file.readUInt32BE(20),
    orientation: 1,
  };
  for (let [at, seen] = [8, 0]; at + 8 <= file.length && seen < MOST_SEGMENTS; seen++) {
    const [name, end] = [file.toString('latin1', at + 4, at + 8), at + 8 + file.readUInt32BE(at)];
    if (name === 'eXIf') header.orientation = orientationIn(file.subarray(at + 8, end));
    if (name === 'acTL') header.isAnimated = true;
    at = end + 4;
  }
  return header;
}

export function pictureHeader(bytes: Uint8Array): PictureHeader | undefined {
  const type = typeBySignature(bytes);
  if (type === 'image/png') return pngHeader(bufferOf({ bytes }));
  return type === 'image/jpeg' ? jpegHeader(bufferOf({ bytes })) : undefined;
}
