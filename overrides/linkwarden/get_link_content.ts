import type { Handlers } from '../../generated/linkwarden/handlers.js';
import type { Link } from '../../generated/linkwarden/types.js';
import { shortened } from '../../generated/runtime/words.js';

const READABLE_FORMAT = 3;
/** A page chooses its own title and excerpt, at any length. */
const LONGEST_DETAIL = 300;

export const handler: Handlers['get_link_content'] = async (
  { link_id, find },
  { read, orMissing, refuse, text },
) => {
  const path = { id: link_id };
  const link = await read.getLink({ path });
  const article = await orMissing(read.getArchive({ path, query: { format: READABLE_FORMAT } }));
  if (!article) throw refuse(whyNoArticle(link), 'not-found');
  if ('bytes' in article) {
    throw refuse(
      'A web page or file came instead of the article. Check LINKWARDEN_URL, and any sign-in proxy.',
      'upstream-unavailable',
    );
  }

  const about = {
    link_id,
    // The app strips a page's head before it looks for the title, so that is often empty.
    title: detail(article.title || link.name),
    ...(find === undefined && {
      byline: detail(article.byline),
      site_name: detail(article.siteName),
      published_time: detail(article.publishedTime),
      language: detail(article.lang),
      excerpt: detail(article.excerpt),
    }),
  };
  // In textContent, the last word of one block runs into the first of the next.
  const { hint, ...part } = text(article.content || article.textContent, {
    format: article.content ? 'html' : 'plain',
    beside: { ...about, notes: [] },
  });
  return { ...about, ...part, notes: hint ? [hint] : [] };
};

function detail(written: string | null | undefined): string | null {
  return written ? shortened(written, LONGEST_DETAIL) : null;
}

function whyNoArticle({ id, url, type, readable }: Link): string {
  if (!url || type !== 'url') return `Link ${id} is not a web page, so it has no article text.`;
  if (!readable) return `Link ${id} is not preserved yet. Try again in a minute.`;
  return `Link ${id} has no readable copy: the page could not be read, or that format is off for the account or the link's tags. represerve_link tries again.`;
}
