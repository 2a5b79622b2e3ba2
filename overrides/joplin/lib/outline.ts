import MarkdownIt from 'markdown-it';
import { plainForm } from '../../common/text.js';

export interface Section {
  level: number;
  heading: string;
  /** Where the heading starts in the text. */
  offset: number;
  /** Up to the next heading of the same or a higher level. */
  length: number;
}

const markdown = new MarkdownIt({ html: true });

/** Where each line starts, counting line breaks as the parser does. */
function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
}

/** The headings of a Markdown text. A `#` line inside code, a quote or a list starts no section. */
export function outlineOf(text: string): Section[] {
  const starts = lineStarts(text);
  const tokens = markdown.parse(text.replace(/^\uFEFF/, ''), {});
  const sections: Section[] = [];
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
    const section = { level, heading, offset, length: text.length - offset };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

/** The sections with this heading, which may be written with its Markdown. Exact case wins. */
export function sectionsNamed(sections: Section[], name: string): Section[] {
  const exact = sections.filter(({ heading }) => heading === name);
  if (exact.length > 0) return exact;
  const hasLevel = /^\s*#{1,6}\s/.test(name);
  const [wanted] = outlineOf(hasLevel ? name.trim() : `# ${name.trim()}`);
  if (!wanted) return [];
  const key = headingKey(wanted.heading);
  return sections.filter(
    ({ heading, level }) => headingKey(heading) === key && (!hasLevel || level === wanted.level),
  );
}

function headingKey(heading: string): string {
  return plainForm(heading).plain.toLowerCase();
}
