import { convert, type HtmlToTextOptions } from 'html-to-text';

const asWritten = { uppercase: false };
const READABLE: HtmlToTextOptions = {
  wordwrap: false,
  // The converter recurses, so a hostile page could otherwise overflow the stack.
  limits: { maxDepth: 500, ellipsis: '[nested too deeply to show]' },
  selectors: [
    { selector: 'a', options: { ignoreHref: true } },
    // Saved pages inline their images as data: URLs.
    { selector: 'img', format: 'skip' },
    { selector: 'svg', format: 'skip' },
    // Aligned tables pad and wrap their cells, which splits phrases that a search should find.
    { selector: 'tr', format: 'block', options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    ...['td', 'th'].map((selector) => ({ selector, format: 'inlineSurround', options: { suffix: ' | ' } })),
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: asWritten })),
  ],
};

/** The words of a page, with its paragraphs and lists but without scripts, styles, images or link targets. */
export function htmlToText(html: string): string {
  return convert(html, READABLE);
}
