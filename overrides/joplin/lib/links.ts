import MarkdownIt from 'markdown-it';
import type Token from 'markdown-it/lib/token.mjs';

const markdown = new MarkdownIt({ html: true });
const ITEM_URL = /(?::\/|joplin:\/\/(?:x-callback-url\/openNote\?id=)?)([0-9a-f]{32})/gi;
const HTML_TARGET = /\b(?:src|href|data)\s*=\s*["']?((?::\/|joplin:)[^\s"'>]+)/gi;

/** The ids of the notes and attachments that a body links to. Text in code is no link. */
export function linkedIds(body: string, isHtml = false): string[] {
  const targets = isHtml ? htmlTargets(body) : markdown.parse(body, {}).flatMap(targetsOf);
  return targets.filter((target) => /^(:\/|joplin:)/.test(target)).flatMap(mentionedIds);
}

/** Every id written as an item's address, even in code, where Joplin counts some as links too. */
export function mentionedIds(text: string): string[] {
  return Array.from(text.matchAll(ITEM_URL), ([, id = '']) => id.toLowerCase());
}

/** A link to an attachment, whose label stays text whatever it holds. */
export function linkTo(id: string, label: string, options: { embed: boolean; isHtml: boolean }): string {
  const line = label.replace(/\s+/g, ' ').trim();
  if (!options.isHtml) return `${options.embed ? '!' : ''}[${line.replace(/[\\[\]`<&]/g, '\\$&')}](:/${id})`;
  const text = markdown.utils.escapeHtml(line);
  return options.embed ? `<img src=":/${id}" alt="${text}">` : `<a href=":/${id}">${text}</a>`;
}

/**
 * Removes the links to one item, and the line of a link that stood alone. The parser gives no positions inside a
 * paragraph, so a pattern proposes each span and the parser decides whether cutting it removes a link.
 */
export function withoutLinksTo(body: string, id: string, isHtml = false): { body: string; removed: number } {
  const count = (text: string): number => linkedIds(text, isHtml).filter((linked) => linked === id).length;
  const before = count(body);
  let text = body;
  let left = before;
  for (const pattern of linkPatterns(id, body, isHtml)) {
    for (const match of [...text.matchAll(pattern)].reverse()) {
      const shorter = cut(text, match.index, match.index + match[0].length, match.groups?.inner ?? '');
      const remaining = count(shorter);
      if (remaining < left) [text, left] = [shorter, remaining];
    }
  }
  return { body: text, removed: before - left };
}

function linkPatterns(id: string, body: string, isHtml: boolean): RegExp[] {
  const url = `(?::/|joplin://)${id}`;
  const html = [
    String.raw`<img\b[^<>]*${url}[^<>]*>`,
    String.raw`<a\b[^<>]*${url}[^<>]*>(?:(?<inner><img\b[^<>]*>)|[^]*?)</a>`,
  ];
  if (isHtml) return html.map((source) => new RegExp(source, 'gi'));
  // A label that is itself an image is content of its own, and stays.
  const label = String.raw`\[(?:(?<inner>!\[[^\[\]]*\]\([^()]*\))|(?:\\.|[^\[\]\\]|\[(?:\\.|[^\[\]\\])*\])*)\]`;
  const inline = String.raw`!?${label}\(\s*<?${url}[^\s)]*(?:\s+(?:"[^"]*"|'[^']*'))?\s*\)`;
  const references = Array.from(
    body.matchAll(new RegExp(String.raw`\[([^\[\]]+)\]:\s*<?${url}`, 'gi')),
    ([, name = '']) => {
      const escaped = markdown.utils.escapeRE(name);
      return String.raw`!?(?:${label}\[${escaped}\]|\[${escaped}\](?:\[\]|(?![:(\[])))`;
    },
  );
  return [inline, ...references, ...html].map((source) => new RegExp(source, 'gi'));
}

function cut(text: string, start: number, end: number, kept: string): string {
  const [head, tail] = [text.slice(0, start), text.slice(end)];
  const alone = kept === '' && (head === '' || head.endsWith('\n')) && /^(\r?\n|$)/.test(tail);
  if (!alone) return head + kept + tail;
  if (tail === '') return head.replace(/(\r?\n){1,2}$/, '');
  const startsParagraph = head === '' || /\n\r?\n$/.test(head.slice(-3));
  return head + tail.replace(startsParagraph ? /^(\r?\n){1,2}/ : /^\r?\n/, '');
}

function targetsOf(token: Token): string[] {
  if (token.type === 'html_block' || token.type === 'html_inline') return htmlTargets(token.content);
  const target = token.attrGet('href') ?? token.attrGet('src');
  return target === null ? (token.children ?? []).flatMap(targetsOf) : [target];
}

function htmlTargets(html: string): string[] {
  return Array.from(html.matchAll(HTML_TARGET), ([, target = '']) => target);
}
