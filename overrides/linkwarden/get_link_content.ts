import type { Handlers } from '../../generated/linkwarden/handlers.js';
import type { Link } from '../../generated/linkwarden/types.js';
import { emptySlice, findPassages, htmlToText, sliceText } from '../common/text.js';

const READABLE_FORMAT = 3;
/** A page chooses its own title and excerpt, at any length. */
const LONGEST_DETAIL = 300;

export const handler: Handlers['get_link_content'] = async (args, { read, orMissing, refuse, room }) => {
  const { link_id, offset, find } = args;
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

  // In textContent, the last word of one block runs into the first of the next.
  const text = article.content ? htmlToText(article.content) : article.textContent;
  if (offset > text.length) throw refuse(`The article has ${text.length} characters. Give a smaller offset.`);
  // The app strips a page's head before it looks for the title, so that is often empty.
  const about = { link_id, title: shortened(article.title || link.name) };

  if (find !== undefined) {
    const maxChars = Math.min(args.max_chars, Math.ceil(room(about) / 4));
    const found = findPassages(text, find, { offset, maxChars });
    const notes = found.match_count > 0 ? [] : ['No match. find is literal text: try one distinctive word.'];
    return { ...about, ...found, partial: true, notes };
  }

  const details = {
    ...about,
    byline: shortened(article.byline),
    site_name: shortened(article.siteName),
    published_time: shortened(article.publishedTime),
    language: shortened(article.lang),
    excerpt: shortened(article.excerpt),
  };
  const maxJsonChars = room({ ...details, ...emptySlice(text), notes: [] });
  return { ...details, ...sliceText(text, { offset, maxChars: args.max_chars, maxJsonChars }), notes: [] };
};

function shortened(detail: string | null | undefined): string | null {
  if (!detail) return null;
  const { text, partial } = sliceText(detail, { maxChars: LONGEST_DETAIL });
  return partial ? `${text}…` : text;
}

function whyNoArticle({ id, url, type, readable }: Link): string {
  if (!url || type !== 'url') return `Link ${id} is not a web page, so it has no article text.`;
  if (!readable) return `Link ${id} is not preserved yet. Try again in a minute.`;
  return `Link ${id} has no readable copy: the page could not be read, or that format is off for the account or the link's tags. represerve_link tries again.`;
}
