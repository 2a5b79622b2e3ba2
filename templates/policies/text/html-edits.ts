// Writes to a stored HTML text, which a caller has most likely read as plain words.
import MarkdownIt from 'markdown-it';
import { htmlToText } from './html.js';
import { appended, withBreaksOf } from './joining.js';

const markdown = new MarkdownIt({ html: true, breaks: true });
const TAG = /<\/?[a-z][a-z\d-]*(?:[\s/][^<>]*)?>/gi;
const OPENS_WITH_MARKUP = /^\s*<(?:!|\?|[a-z][a-z\d-]*[\s/>])/i;
/** Comments, scripts and attribute values are matched too, so that an end tag within one is passed over. */
const END_TAG = /<!--.*?(?:-->|$)|<(script|style|textarea)\b.*?(?:<\/\1|$)|="[^"]*"|<\/(body|html)\s*>/gis;

/** Text that is HTML throughout stays as it is, since Markdown would read its indented lines as code. */
export function markdownToHtml(text: string): string {
  const source = text.trim();
  const isHtml = source.endsWith('>') && markdown.parse(source, {})[0]?.type === 'html_block';
  return isHtml ? source : markdown.render(text).trimEnd();
}

/** Adds HTML at the end of a page's body, or of a fragment. */
export function appendedToHtml(page: string, html: string): string {
  const ends = [...page.matchAll(END_TAG)];
  const last = (name: string): number | undefined =>
    ends.filter((match) => match[2]?.toLowerCase() === name).at(-1)?.index;
  const at = last('body') ?? last('html');
  if (at === undefined) return appended(page, html);
  return page.slice(0, at) + withBreaksOf(page, `${html}\n`) + page.slice(at);
}

const countTags = (text: string): number => text.match(TAG)?.length ?? 0;

/** Whether `text` is words where `page` has markup. A page about HTML shows tags among its words, too. */
export function lacksMarkupOf(page: string, text: string): boolean {
  if (text.trim() === '' || countTags(page) === 0) return false;
  const view = htmlToText(page);
  const opensAsSource = OPENS_WITH_MARKUP.test(text);
  if (opensAsSource && !OPENS_WITH_MARKUP.test(view)) return false;
  const tags = countTags(text);
  return tags <= countTags(view) || (!opensAsSource && tags < countTags(page) / 2);
}

export function countImages(html: string): number {
  return html.match(/<img\b/gi)?.length ?? 0;
}
