// Runs in a thread of its own: a JPEG or a PNG as an upright JPEG that fits a message.
import jpegWasm from '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm';
import * as jpeg from '@jsquash/jpeg/decode.js';
import pngWasm from '@jsquash/png/codec/pkg/squoosh_png_bg.wasm';
import * as png from '@jsquash/png/decode.js';
import { encode } from 'jpeg-js';
import { type PictureHeader, pictureHeader } from './picture-header.js';
import { flatten, type Pixels, shrunk, upright } from './pixels.js';
import { answerWith, damaged, LONGEST_SIDE, MOST_PICTURE_BYTES, type Scaled } from './protocol.js';

/** An area rather than a side, so that the screenshot of a long page stays legible. */
const MOST_PIXELS = 3_000_000;
const QUALITY = 80;
/** After these warnings the decoder fills the rest of the picture with grey, or with noise. */
const LOST_PIXELS = /premature end|bad \w+ code|found marker/i;

async function readJpeg(file: ArrayBuffer): Promise<Pixels> {
  let isWhole = true;
  await jpeg.init({
    wasmBinary: jpegWasm,
    locateFile: String,
    printErr(warning: string): void {
      isWhole &&= !LOST_PIXELS.test(warning);
    },
  });
  const pixels = await jpeg.default(file);
  if (!isWhole) throw damaged('JPEG');
  return pixels;
}

async function readPng(file: ArrayBuffer): Promise<Pixels> {
  await png.init(pngWasm);
  return png.decode(file);
}

void answerWith('JPEG or PNG', async (bytes): Promise<Scaled> => {
  const { isPng, orientation } = pictureHeader(bytes) as PictureHeader;
  const whole = await (isPng ? readPng : readJpeg)(bytes.buffer as ArrayBuffer);
  const background = isPng ? flatten(whole) : undefined;
  const { width, height } = whole;
  let factor = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  for (;;) {
    const pixels = upright(shrunk(whole, factor), orientation);
    const { data } = encode(pixels, QUALITY);
    if (data.length <= MOST_PICTURE_BYTES)
      return { bytes: data, width: pixels.width, height: pixels.height, background };
    factor *= 0.95 * Math.sqrt(MOST_PICTURE_BYTES / data.length);
  }
});
