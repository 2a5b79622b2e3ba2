// Operations on pixels of four bytes each: red, green, blue and opacity.
import type { Scaled } from './protocol.js';

export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

const LIGHT = 200;
const DARK = 64;

/** Lays the picture on a plain background, in place. White lettering would vanish on a white one. */
export function flatten({ data }: Pixels): Scaled['background'] {
  let [light, dark, covered] = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const opacity = data[at + 3] as number;
    const brightness =
      (data[at] as number) * 0.3 + (data[at + 1] as number) * 0.59 + (data[at + 2] as number) * 0.11;
    light += opacity * brightness;
    if (brightness < DARK) dark += opacity;
    covered += opacity;
  }
  if (covered === (data.length / 4) * 255) return undefined;
  const behind = light > covered * LIGHT && dark < covered / 100 ? 0 : 255;
  for (let at = 0; at < data.length; at += 4) {
    const opacity = (data[at + 3] as number) / 255;
    for (let channel = at; channel < at + 3; channel++)
      data[channel] = Math.round((data[channel] as number) * opacity + behind * (1 - opacity));
  }
  return behind === 0 ? 'black' : 'white';
}

/** Each new pixel is the mean of the area that it covers, so that thin lines and small print survive. */
export function shrunk(source: Pixels, factor: number): Pixels {
  if (factor >= 1) return source;
  const side = (length: number): number => Math.max(1, Math.round(length * factor));
  const [width, height] = [side(source.width), side(source.height)];
  const [across, down] = [source.width / width, source.height / height];
  const [from, data] = [source.data, new Uint8ClampedArray(width * height * 4)];
  for (let y = 0, to = 0; y < height; y++) {
    const [top, bottom] = [y * down, Math.min((y + 1) * down, source.height)];
    for (let x = 0; x < width; x++, to += 4) {
      const left = x * across;
      const right = Math.min(left + across, source.width);
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let row = Math.floor(top); row < bottom; row++) {
        const tall = Math.min(row + 1, bottom) - Math.max(row, top);
        for (let column = Math.floor(left); column < right; column++) {
          const area = tall * (Math.min(column + 1, right) - Math.max(column, left));
          const at = (row * source.width + column) * 4;
          red += area * (from[at] as number);
          green += area * (from[at + 1] as number);
          blue += area * (from[at + 2] as number);
        }
      }
      data[to] = red / (across * down);
      data[to + 1] = green / (across * down);
      data[to + 2] = blue / (across * down);
    }
  }
  return { data, width, height };
}

/** EXIF's orientations 5 to 8 store the picture's rows as columns. */
export function upright(source: Pixels, orientation: number): Pixels {
  if (orientation === 1) return source;
  const isSideways = orientation > 4;
  const [fromRight, fromBottom] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const [width, height] = isSideways ? [source.height, source.width] : [source.width, source.height];
  const data = new Uint8Array(width * height * 4);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      const column = isSideways ? y : x;
      const row = isSideways ? x : y;
      const at =
        ((fromBottom ? source.height - 1 - row : row) * source.width +
          (fromRight ? source.width - 1 - column : column)) *
        4;
      for (let channel = 0; channel < 3; channel++) data[to + channel] = source.data[at + channel] as number;
    }
  }
  return { data, width, height };
}
