import type { Page } from '../support/loopback.js';
import { lease, PDF } from '../support/sample-files.js';

export const FACT = 'The keeper of the north light was paid eleven crowns a month.';

const paragraph = (number: number) =>
  `<p>Entry ${number} of the harbour log records the wind, the height of the tide, the boats that left before dawn, and the ones that came back with their holds full.</p>`;

function article(title: string, paragraphs: number): string {
  const blocks = Array.from({ length: paragraphs }, (_, index) => paragraph(index + 1));
  blocks.splice(Math.floor(paragraphs * 0.8), 0, `<p>${FACT}</p>`);
  return `<!DOCTYPE html><html lang="en"><title>${title}</title><body><article>${blocks.join('')}</article></body></html>`;
}

/** What the app finds at the URLs of the tests. A query makes a URL distinct without changing its page. */
export const pages: Record<string, Page> = {
  '/page': '<title>Fetched title</title>',
  '/article': article('Harbour log', 8),
  '/lease.pdf': { type: PDF, body: lease() },
  '/long': article('Long harbour log', 420),
};

export function feedOf(links: string[]): Page {
  const items = links.map(
    (link) =>
      `<item><title>Entry</title><link>${link}</link><pubDate>Mon, 05 Jan 2026 10:00:00 GMT</pubDate></item>`,
  );
  const body = `<?xml version="1.0"?><rss version="2.0"><channel><title>News</title>${items.join('')}</channel></rss>`;
  return { type: 'application/rss+xml', body };
}
