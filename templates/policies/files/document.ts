// A PDF or a docx as a long text, with a word on whatever that text lacks.
import { webcrypto } from 'node:crypto';
import type { FilePart } from '../../runtime/declared.js';
import type { FileCall } from '../../runtime/tool.js';
import type { Download } from '../../runtime/upstream/endpoint.js';
import { findPassages } from '../text/passages.js';
import { decode } from './decode.js';
import { PDF } from './kinds.js';
import { type DocxText, MOST_TEXT_CHARS, type PdfPage, type PdfText, Undecodable } from './protocol.js';

const MOST_KEPT = 8;
const MOST_RANGES = 12;
const CJK = 'Text in a Chinese, Japanese or Korean font that has no Unicode table cannot be read here.';

interface Document {
  text: string;
  /** Where each page of a PDF starts in the text. */
  starts?: number[];
  gaps: string[];
}

/**
 * By the hash of the file, which is downloaded each time: so a copy is never stale, nor shown to one who lost access.
 * And by the token, which was scrubbed from the text.
 */
const kept = new Map<string, Document>();

function keep(key: string, document: Document): void {
  kept.delete(key);
  kept.set(key, document);
  let chars = [...kept.values()].reduce((sum, { text }) => sum + text.length, 0);
  for (const [oldest, { text }] of kept) {
    if (oldest === key || (kept.size <= MOST_KEPT && chars <= MOST_TEXT_CHARS)) break;
    kept.delete(oldest);
    chars -= text.length;
  }
}

/** As in "pages 2-4, 9". */
function pagesWhere(pages: PdfPage[], holds: (page: PdfPage) => boolean): string | undefined {
  const numbers = pages.flatMap((page, index) => (holds(page) ? index + 1 : []));
  const ranges: [number, number][] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  const listed = ranges.slice(0, MOST_RANGES).map((range) => [...new Set(range)].join('-'));
  const rest = ranges.length > MOST_RANGES ? ` and later ones, ${numbers.length} in all` : '';
  return numbers.length > 0 ? `page${numbers.length > 1 ? 's' : ''} ${listed.join(', ')}${rest}` : undefined;
}

async function readPdf(bytes: Uint8Array, call: FileCall): Promise<Document> {
  const { default: source } = await import('./pdf-worker.ts?bundled');
  const { pages, lacksCharacterMap } = await decode<PdfText>(source, bytes, call);
  if (pages.every(({ text }) => text === '')) {
    if (lacksCharacterMap) throw new Undecodable('unsupported', `${CJK} Have the user open the PDF.`);
    if (pages.some(({ isFaulty }) => isFaulty))
      throw new Undecodable(
        'damaged',
        "The PDF's pages are damaged, or its fonts do not say which letters they draw. It needs OCR.",
      );
    throw new Undecodable(
      'no_text',
      'The PDF has no text, so it is a scan, a drawing or blank. It needs OCR.',
    );
  }
  let text = '';
  const starts = pages.map((page, index) => {
    const start = text.length;
    const remark = page.isFaulty ? ': text may be missing' : page.text === '' ? ': no text' : '';
    text += `[Page ${index + 1}${remark}]\n${page.text && `${call.scrub(page.text)}\n`}\n`;
    return start;
  });
  const empty = pagesWhere(pages, (page) => page.text === '' && !page.isFaulty);
  const faulty = pagesWhere(pages, (page) => page.isFaulty);
  const gaps = [
    empty && `No text on ${empty}: scanned or blank, so not searched.`,
    faulty && `Text may be missing on ${faulty}, which could not be decoded in full.`,
    lacksCharacterMap && CJK,
  ];
  return { text: text.trimEnd(), starts, gaps: gaps.filter((gap) => typeof gap === 'string') };
}

async function readDocx(bytes: Uint8Array, call: FileCall): Promise<Document> {
  const { default: source } = await import('./docx-worker.ts?bundled');
  const { text, hasForeignPart } = await decode<DocxText>(source, bytes, call);
  const gaps = hasForeignPart
    ? ['It embeds another document, whose text is missing until Word saves it again.']
    : [];
  if (text === '')
    throw new Undecodable('no_text', gaps[0] ?? 'The docx has no text. It is blank, or holds only pictures.');
  return { text: call.scrub(text), gaps };
}

export async function documentPart(file: Download, call: FileCall, beside: object): Promise<FilePart> {
  const isPdf = file.contentType === PDF;
  const hash = await webcrypto.subtle.digest('SHA-256', file.bytes);
  const key = `${file.contentType} ${Buffer.from(hash).toString('hex')} ${call.settings.token}`;
  const document = kept.get(key) ?? (await (isPdf ? readPdf : readDocx)(file.bytes, call));
  keep(key, document);

  const { text, starts, gaps } = document;
  const about = { converted_from: isPdf ? 'pdf' : 'docx', page_count: starts?.length } as const;
  const part = call.text(text, {
    format: 'plain',
    isWrapped: isPdf,
    beside: { ...beside, ...about, page: starts?.length, hint: gaps.join(' ') },
  });
  const pageAt = (offset: number): number | undefined =>
    starts && starts.findLastIndex((start) => start <= offset) + 1;
  // A passage may begin on the page before its match.
  const matchIn = (passage: string): number =>
    findPassages(passage, call.args.find ?? '', { context: 0, isWrapped: isPdf }).passages[0]?.offset ?? 0;
  return {
    ...part,
    ...about,
    page: part.offset === undefined ? undefined : pageAt(part.offset),
    passages: part.passages?.map((passage) => ({
      page: pageAt(passage.offset + matchIn(passage.text)),
      ...passage,
    })),
    hint: [part.hint ?? [], gaps].flat().join(' ') || undefined,
  };
}
