// Small documents and pictures, built in code.
import { createCipheriv } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { decode, encode } from 'jpeg-js';

export const PDF = 'application/pdf';
export const DOCX = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';

const HELVETICA = '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>';
/** With these keys, the empty password does not open it. */
export const LOCK = `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'ab'.repeat(32)}>/U<${'cd'.repeat(32)}>>>/ID[<00><00>]`;

/** Bytes that do not compress, and are the same on each run. */
export const noise = (length: number) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(length));

/** A page is its lines, or else the deflated operators that draw it. One without lines shows only a grey square. */
export function pdfOf(
  pages: (string[] | Buffer)[],
  { font = HELVETICA, trailer = '', onPage = '', padding = 0 } = {},
) {
  const stream = (bytes: Buffer) =>
    `<</Length ${bytes.length}/Filter/FlateDecode>>stream\n${bytes.toString('latin1')}\nendstream`;
  const drawn = (lines: string[]) =>
    lines.length === 0
      ? 'q 200 0 0 200 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q'
      : `BT /F 10 Tf 14 TL 40 780 Td ${lines.map((line) => `${line.startsWith('<') ? line : `(${line})`} '`).join(' ')} ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${5 + index * 2} 0 R`).join(' ')}]>>`,
    font,
    stream(noise(padding)),
    ...pages.flatMap((page, index) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents ${6 + index * 2} 0 R${onPage}>>`,
      stream(Array.isArray(page) ? deflateSync(drawn(page)) : page),
    ]),
  ];
  let file = '%PDF-1.4\n';
  const table = objects.map((object, index) => {
    const entry = `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  const size = objects.length + 1;
  const end = `trailer\n<</Size ${size}/Root 1 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(`${file}xref\n0 ${size}\n0000000000 65535 f \n${table.join('')}${end}`, 'latin1');
}

export const FACT = 'The deposit is 1,450 crowns.';

/** Thirty full pages. Page 23 starts with the fact, so that its passage begins on the page before. */
export function lease() {
  const line = (page: number, index: number) =>
    `Clause ${page}.${index}: the tenant keeps the rooms clean, aired and heated through the winter.`;
  const lines = (page: number) => Array.from({ length: 45 }, (_, index) => line(page, index + 1));
  return pdfOf(
    Array.from({ length: 30 }, (_, index) => [...(index === 22 ? [FACT] : []), ...lines(index + 1)]),
  );
}

export const run = (text: string, style = '') =>
  `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (text: string) => `<w:p>${run(text)}</w:p>`;

/** `others` are more parts, by name. */
export function docxOf(body: string, others: Record<string, string> = {}) {
  const part = (root: string, xml: string) =>
    strToU8(
      `<?xml version="1.0"?><w:${root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${xml}</w:${root}>`,
    );
  const parts = Object.entries(others).map(([name, xml]) => [`word/${name}.xml`, part(name, xml)]);
  return Buffer.from(
    zipSync({
      'word/document.xml': part('document', `<w:body>${body}</w:body>`),
      ...Object.fromEntries(parts),
    }),
  );
}

const COLOURS = {
  red: [255, 0, 0],
  green: [0, 255, 0],
  blue: [0, 0, 255],
  white: [255, 255, 255],
  black: [0, 0, 0],
};
export const UPRIGHT = ['red', 'green', 'blue', 'white'];

/** RGBA pixels, in four coloured quarters from top left to bottom right. `grain` makes them compress badly. */
export function quarters(width: number, height: number, colours = UPRIGHT, grain = 0) {
  const data = noise(width * height * 4);
  for (let at = 0; at < data.length; at += 4) {
    const [x, y] = [(at / 4) % width, at / 4 / width];
    const colour = COLOURS[colours[Number(x >= width / 2) + 2 * Number(y >= height / 2)]];
    for (let channel = 0; channel < 3; channel++)
      data[at + channel] = Math.abs((colour?.[channel] ?? 0) - (data[at + channel] % (grain + 1)));
    data[at + 3] = colour ? 255 : 0;
  }
  return { data, width, height };
}

const tiff = (orientation: number) =>
  Buffer.from(
    `4d4d002a00000008000101120003000000010${orientation.toString().padStart(3, '0')}000000000000`,
    'hex',
  );

export function jpegOf(pixels, orientation = 1) {
  return encode({ ...pixels, exifBuffer: Buffer.concat([Buffer.from('Exif\0\0'), tiff(orientation)]) }, 98)
    .data;
}

/** `data` holds the rows as PNG stores them for that depth and colour type, without their filter bytes. */
export function pngOf(
  { data, width, height },
  { depth = 8, colourType = 6, chunks = {}, orientation = 1 } = {},
) {
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = ([name, content]) => {
    const named = Buffer.concat([Buffer.from(name), Buffer.from(content)]);
    return Buffer.concat([number(named.length - 4), named, number(crc32(named))]);
  };
  const length = data.length / height;
  const rows = Array.from({ length: height }, (_, y) => [
    Buffer.alloc(1),
    data.subarray(y * length, (y + 1) * length),
  ]);
  const all = {
    IHDR: Buffer.concat([number(width), number(height), Buffer.from([depth, colourType, 0, 0, 0])]),
    eXIf: tiff(orientation),
    ...chunks,
    IDAT: deflateSync(Buffer.concat(rows.flat()), { level: 1 }),
    IEND: [],
  };
  return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...Object.entries(all).map(chunk)]);
}

/** The size of an image block, and the colour nearest to the middle of each quarter. */
export function seenIn({ data: base64 }) {
  const { data, width, height } = decode(Buffer.from(base64, 'base64'));
  const colours = [0, 1, 2, 3].map((quarter) => {
    const [x, y] = [(quarter % 2) + 0.5, (quarter >> 1) + 0.5];
    const at = (Math.floor((y * height) / 2) * width + Math.floor((x * width) / 2)) * 4;
    return Object.keys(COLOURS).find((name) =>
      COLOURS[name].every((value, channel) => Math.abs(value - data[at + channel]) < 100),
    );
  });
  return { size: `${width}x${height}`, colours };
}
