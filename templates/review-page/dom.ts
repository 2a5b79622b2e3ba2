// The page's only way to make elements. A string always becomes a text node, so the app's text stays text.
import type { Piece } from '../runtime/review/sheet.js';

export type Child = Node | string | false | undefined;

const TAGS = { removed: 'del', added: 'ins', name: 'bdi' } as const;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function button(label: string, look: string, act: () => void): HTMLButtonElement {
  const made = element('button', { type: 'button', class: look }, label);
  // The second half of a double click may land on a button that has only just appeared.
  made.addEventListener('click', ({ detail }) => (detail > 1 && look !== 'quiet' ? undefined : act()));
  return made;
}

export function timeText(time: number | string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function pieceOf({ text, is, time }: Piece): HTMLElement {
  const shown = time === undefined ? text : timeText(time);
  return element(is ? TAGS[is] : 'span', {}, shown);
}

export function counted(amount: number, noun: string): string {
  return `${amount.toLocaleString()} ${noun}${amount === 1 ? '' : 's'}`;
}
