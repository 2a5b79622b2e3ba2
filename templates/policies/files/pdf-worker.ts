// Runs in a thread of its own: the text of each page of a PDF.
import { getDocumentProxy } from 'unpdf';
import { answerWith, locked, MOST_TEXT_CHARS, type PdfPage, type PdfText, tooMuchText } from './protocol.js';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

interface Annotation {
  subtype?: string;
  fieldName?: string;
  fieldValue?: unknown;
  alternativeText?: string;
  contentsObj?: { str: string };
}

/** PDF.js goes on after these, and tells only the console. */
const LOST_TEXT =
  /getTextContent - ignoring|Invalid stream|loadFont - |Font ".*" is not available|XRefEntryException/;
/** What a font gives that has no table from its glyphs to characters. */
const GLYPH_CODES = /[^\P{Cc}\s]|[\p{Co}\ufffd]/gu;

let lostText = false;
let lacksCharacterMap = false;

console.warn = (message: unknown): void => {
  lostText ||= LOST_TEXT.test(String(message));
};

/** In place of the loader of fonts and character maps, so that nothing is fetched. */
class NoFiles {
  fetch({ kind }: { kind: string }): Promise<never> {
    lacksCharacterMap ||= kind === 'cMapUrl';
    return Promise.reject(new Error('Not bundled'));
  }
}

/** What was typed into a form, or written in a comment, is not part of the page's own text. */
function lineOf({ subtype, fieldName, fieldValue, alternativeText, contentsObj }: Annotation): string[] {
  const value = [fieldValue ?? []].flat().join(', ');
  if (subtype === 'Widget')
    return value === '' || value === 'Off' ? [] : [`[Field ${alternativeText || fieldName}: ${value}]`];
  return contentsObj?.str && subtype !== 'Link' && subtype !== 'Popup'
    ? [`[Comment: ${contentsObj.str}]`]
    : [];
}

async function readPage(pdf: Pdf, number: number): Promise<PdfPage> {
  lostText = false;
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const annotations: Annotation[] = await page.getAnnotations();
  page.cleanup();
  const drawn = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
  const legible = drawn.replace(GLYPH_CODES, '');
  // A few such codes are bullets and symbols. Among many, the letters are glyph numbers too.
  const share = (drawn.length - legible.length) / (drawn.length || 1);
  const text = [share > 0.5 ? '' : drawn.replace(GLYPH_CODES, '\ufffd'), ...annotations.flatMap(lineOf)];
  return { text: text.join('\n').trim(), isFaulty: lostText || share > 0.1 };
}

void answerWith('PDF', async (bytes): Promise<PdfText> => {
  const pdf = await getDocumentProxy(bytes, {
    isEvalSupported: false,
    useWasm: false,
    useWorkerFetch: false,
    BinaryDataFactory: NoFiles,
  }).catch((error: Error) => Promise.reject(error.name === 'PasswordException' ? locked() : error));
  const pages: PdfPage[] = [];
  for (let [number, chars] = [1, 0]; number <= pdf.numPages; number++) {
    const page = await readPage(pdf, number).catch(() => ({ text: '', isFaulty: true }));
    pages.push(page);
    chars += page.text.length;
    if (chars > MOST_TEXT_CHARS) throw tooMuchText();
  }
  return { pages, lacksCharacterMap };
});
