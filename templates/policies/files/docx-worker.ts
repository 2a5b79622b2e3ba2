// Runs in a thread of its own: the text of a Word document, as it reads with its tracked changes accepted.
import { unzipSync } from 'fflate';
import { Parser } from 'htmlparser2';
import {
  answerWith,
  type DocxText,
  damaged,
  locked,
  MOST_TEXT_CHARS,
  overLimit,
  tooMuchText,
} from './protocol.js';

const MOST_UNZIPPED_MB = 100;
/** Word for the web calls its main part document2.xml. */
const PART = /^word\/(document|footnotes|endnotes|comments|header|footer)\d*\.xml$/i;
const HEADINGS = {
  document: '',
  footnotes: 'Footnotes',
  endnotes: 'Endnotes',
  comments: 'Comments',
  header: 'Headers',
  footer: 'Footers',
};
/** Text that was deleted or moved away, a second copy of a text box for older programs, tab stops and earlier formats. */
const SKIPPED = new Set(['del', 'moveFrom', 'Fallback', 'tabs', 'pPrChange', 'rPrChange']);
const SIGNS = new Map(
  Object.entries({
    tab: '\t',
    ptab: '\t',
    br: '\n',
    cr: '\n',
    noBreakHyphen: '-',
    numPr: '- ',
    txbxContent: '\n',
  }),
);
/** An equation's layout is lost, and without these x squared would read as x2. */
const MATH = new Map(Object.entries({ sup: '^(', sub: '_(', num: '(', den: '/(', rad: '\u221a(' }));
const STRIKE = '~~';
const NOTE = /^(footnote|endnote|comment)(Reference)?$/;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

function textOf(xml: string): string {
  const pieces: string[] = [];
  const open: string[] = [];
  let skipping = 0;
  let isStruck = false;
  const parser = new Parser(
    {
      onopentag(tag: string, attributes: Record<string, string>): void {
        const name = localName(tag);
        open.push(name);
        if (SKIPPED.has(name)) skipping += 1;
        if (skipping > 0) return;
        const [, note, isReference] = NOTE.exec(name) ?? [];
        const own = (key: string): string | undefined => attributes[tag.replace(name, key)];
        if (name === 'r') isStruck = false;
        if (/^d?strike$/.test(name)) isStruck ||= !/^(?:0|false|off)$/.test(own('val') ?? '');
        if (name === 't' && isStruck) pieces.push(STRIKE);
        // A note with a type is the line above the real ones.
        if (note && !own('type')) pieces.push(`[${note} ${own('id')}]${isReference ? '' : ' '}`);
        pieces.push(SIGNS.get(name) ?? MATH.get(name) ?? '');
      },
      ontext(text: string): void {
        if (skipping === 0 && open.at(-1) === 't') pieces.push(text);
      },
      onclosetag(_: string, isImplied: boolean): void {
        const name = open.pop() ?? '';
        if (isImplied && open.length === 0 && name === 'document') throw damaged('docx');
        if (SKIPPED.has(name)) skipping -= 1;
        if (skipping > 0) return;
        if (name === 'p') pieces.push(open.includes('tc') ? ' ' : '\n');
        else if (name === 't' && isStruck) pieces.push(STRIKE);
        else if (name === 'tc') pieces.push('| ');
        else if (name === 'tr') pieces.push('\n');
        else if (MATH.has(name)) pieces.push(')');
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return pieces
    .join('')
    .replaceAll(STRIKE + STRIKE, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

void answerWith('docx', (bytes): DocxText => {
  // Word wraps a locked document in its older container, which names this stream.
  if (Buffer.from(bytes.buffer).includes('EncryptedPackage', 0, 'utf16le')) throw locked();
  let unzipped = 0;
  const files = unzipSync(bytes, {
    // fflate keeps no more of a part than the size that it claims.
    filter({ name, originalSize }) {
      if (PART.test(name)) unzipped += originalSize;
      if (unzipped > MOST_UNZIPPED_MB * 2 ** 20) throw overLimit(`unzips to over ${MOST_UNZIPPED_MB} MB`);
      return PART.test(name);
    },
  });
  const parts = Object.entries(files).map(([name, content]) => ({
    kind: PART.exec(name)?.[1]?.toLowerCase(),
    xml: new TextDecoder('utf-8', { fatal: true }).decode(content),
  }));
  if (!parts.some(({ kind }) => kind === 'document')) throw damaged('docx');
  const sections = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const texts = new Set(parts.flatMap((part) => (part.kind === kind && textOf(part.xml)) || []));
    return texts.size > 0 ? [...(heading ? [`[${heading}]`] : []), ...texts].join('\n') : [];
  });
  const text = sections.join('\n\n');
  if (text.length > MOST_TEXT_CHARS) throw tooMuchText();
  return { text, hasForeignPart: parts.some(({ xml }) => /<\w+:altChunk\b/.test(xml)) };
});
