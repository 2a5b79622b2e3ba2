import MarkdownIt from 'markdown-it';
import { ToolError } from '../../runtime/errors.js';
import { firstFew, quote } from '../../runtime/words.js';
import { editorBlocks } from './blocks.js';
import { plainForm } from './passages.js';

export interface Section {
  level: number;
  heading: string;
  /** Where the heading starts in the text. */
  offset: number;
  /** Up to the next heading of the same or a higher level. */
  length: number;
}

export interface PlacedSection extends Section {
  /** Where the line after the heading starts. An underlined heading has several lines. */
  textOffset: number;
}

const STEP = ' > ';
const markdown = new MarkdownIt({ html: true }).use(editorBlocks);

/** Where each line starts, counting line breaks as the parser does. */
function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
}

/** The headings of a Markdown text. A `#` line inside code, a formula, a quote or a list starts no section. */
export function outlineOf(text: string): Section[] {
  return placedSections(text).map(({ textOffset: _, ...section }) => section);
}

export function placedSections(text: string): PlacedSection[] {
  const starts = lineStarts(text);
  const tokens = markdown.parse(text.replace(/^\uFEFF/, ''), {});
  const found: PlacedSection[] = [];
  const open: Section[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type !== 'heading_open' || token.level !== 0 || !token.map) continue;
    const offset = starts[token.map[0]] ?? 0;
    const level = Number(token.tag.slice(1));
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.length = offset - last.offset;
      open.pop();
    }
    const heading = (tokens[index + 1]?.children ?? [])
      .filter((child) => child.type !== 'html_inline')
      .map((child) => (child.type === 'softbreak' ? ' ' : child.content))
      .join('')
      .trim();
    const textOffset = starts[token.map[1]] ?? text.length;
    const section = { level, heading, offset, length: text.length - offset, textOffset };
    found.push(section);
    open.push(section);
  }
  return found;
}

/** The sections with this heading, which may be written with its Markdown. Exact case wins. */
function sectionsHeaded<Found extends Section>(outline: Found[], name: string): Found[] {
  const exact = outline.filter(({ heading }) => heading === name);
  if (exact.length > 0) return exact;
  const hasLevel = /^\s*#{1,6}\s/.test(name);
  const [wanted] = outlineOf(hasLevel ? name.trim() : `# ${name.trim()}`);
  if (!wanted) return [];
  const key = headingKey(wanted.heading);
  return outline.filter(
    ({ heading, level }) => headingKey(heading) === key && (!hasLevel || level === wanted.level),
  );
}

const holds = (outer: Section, { offset }: Section): boolean =>
  offset > outer.offset && offset < outer.offset + outer.length;

/** A name that is no heading may be a path, such as "Monday > Notes". */
export function sectionsNamed<Found extends Section>(outline: Found[], name: string): Found[] {
  const headed = sectionsHeaded(outline, name);
  const cut = name.lastIndexOf(STEP);
  if (headed.length > 0 || cut < 0) return headed;
  const above = sectionsNamed(outline, name.slice(0, cut));
  const within = outline.filter((section) => above.some((outer) => holds(outer, section)));
  return sectionsHeaded(within, name.slice(cut + STEP.length));
}

/** Advice to name a repeated heading by its path, if that tells it apart. */
export function pathAdvice(outline: Section[], section: Section): string {
  const parent = outline.findLast((outer) => holds(outer, section));
  const path = parent && parent.heading + STEP + section.heading;
  if (!path || sectionsNamed(outline, path).length !== 1) return '';
  return ` Or leave offset out, and name the heading above it too, as in ${quote(path)}.`;
}

export function headingKey(heading: string): string {
  return plainForm(heading).plain.toLowerCase();
}

/** Of several sections with one heading, `offset` picks the one that it lies in. */
export function sectionOf(text: string, name: string, offset: number | undefined): PlacedSection {
  const outline = placedSections(text);
  const named = sectionsNamed(outline, name);
  if (named.length === 0) {
    const headings = firstFew(outline.map(({ heading }) => quote(heading))) || 'none, so leave section out';
    throw new ToolError('not-found', `No heading is ${quote(name)}. The headings: ${headings}.`);
  }
  const [first, ...others] =
    offset === undefined
      ? named
      : named
          .filter((section) => offset >= section.offset && offset < section.offset + section.length)
          .slice(-1);
  if (first && others.length === 0) return first;
  const starts = firstFew(named.map((section) => String(section.offset)));
  throw new ToolError(
    'invalid-input',
    `Give the offset of the section that you mean. That heading is at: ${starts}.${pathAdvice(outline, named[0] as Section)}`,
  );
}

/** Passed to the policy, so that only a server with Markdown bundles its parser. */
export const sections: { outlineOf: typeof outlineOf; sectionOf: typeof sectionOf } = {
  outlineOf,
  sectionOf,
};
