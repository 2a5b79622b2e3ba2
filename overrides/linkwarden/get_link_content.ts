import type { Handlers } from '../../generated/linkwarden/handlers.js';
import type { Link } from '../../generated/linkwarden/types.js';
import { shortened } from '../../generated/runtime/words.js';

const FORMATS = { png: 0, jpeg: 1, pdf: 2, article: 3 } as const;
/** A page chooses its own title and excerpt, at any length. */
const LONGEST_DETAIL = 300;
const NOT_THE_COPY =
  'A web page or file came instead of the copy. Check LINKWARDEN_URL, and any sign-in proxy.';

type Copy = 'article' | 'pdf' | 'picture';

export const handler: Handlers['get_link_content'] = async (
  { link_id, find, copy: asked, original },
  { read, orMissing, refuse, text, file },
) => {
  const path = { id: link_id };
  const link = await read.getLink({ path });
  const copy = asked ?? firstCopy(link, original);
  if (original && copy === 'article')
    throw refuse('original needs a PDF or a picture. An article comes only as text.');
  const format = FORMATS[copy === 'picture' ? (link.image?.endsWith('.png') ? 'png' : 'jpeg') : copy];
  const stored = await orMissing(read.getArchive({ path, query: { format } }));
  if (!stored) throw refuse(whyMissing(link, copy), 'not-found');

  if ('bytes' in stored) {
    if (copy === 'article' || /html/i.test(stored.contentType))
      throw refuse(NOT_THE_COPY, 'upstream-unavailable');
    const about = { link_id, copy, title: detail(link.name) };
    const { hint, ...part } = await file(stored, { beside: { ...about, notes: [] }, leavesOutBinary: true });
    // The print of a page that has no article is often blank.
    if (part.unreadable === 'no_text' && !asked && isWebPage(link))
      throw refuse(whyMissing(link, 'article'), 'not-found');
    return { ...about, ...part, notes: hint ? [hint] : [] };
  }
  if (copy !== 'article') throw refuse(NOT_THE_COPY, 'upstream-unavailable');

  const about = {
    link_id,
    // The app strips a page's head before it looks for the title, so that is often empty.
    title: detail(stored.title || link.name),
    ...(find === undefined && {
      byline: detail(stored.byline),
      site_name: detail(stored.siteName),
      published_time: detail(stored.publishedTime),
      language: detail(stored.lang),
      excerpt: detail(stored.excerpt),
    }),
  };
  // In textContent, the last word of one block runs into the first of the next.
  const { hint, ...part } = text(stored.content || stored.textContent, {
    format: stored.content ? 'html' : 'plain',
    beside: { ...about, notes: [] },
  });
  return { ...about, ...part, notes: hint ? [hint] : [] };
};

function detail(written: string | null | undefined): string | null {
  return written ? shortened(written, LONGEST_DETAIL) : null;
}

function isWebPage({ url, type }: Link): boolean {
  return Boolean(url) && type === 'url';
}

function copiesOf({ readable, pdf, image }: Link): Copy[] {
  const states = Object.entries({ article: readable, pdf, picture: image });
  return states.flatMap(([copy, state]) => (state && state !== 'unavailable' ? [copy as Copy] : []));
}

/** The screenshot of a web page costs much and has no text, so it comes only when it is asked for. */
function firstCopy(link: Link, original: boolean | undefined): Copy {
  const copies = copiesOf(link);
  if (link.type === 'pdf') return 'pdf';
  if (link.type === 'image') return 'picture';
  const unwanted = original ? 'article' : isWebPage(link) && 'picture';
  return copies.find((copy) => copy !== unwanted) ?? 'article';
}

function whyMissing(link: Link, copy: Copy): string {
  const { id, url, readable, pdf, image } = link;
  const others = copiesOf(link).filter((other) => other !== copy);
  const instead = others.length > 0 ? ` Pass copy for one that it has: ${others.join(', ')}.` : '';
  if (copy === 'article' && !isWebPage(link))
    return `Link ${id} is not a web page, so it has no article text.${instead}`;
  if (!url) return `Link ${id} has no URL, and no ${copy} was uploaded for it.${instead}`;
  if (!{ article: readable, pdf, picture: image }[copy])
    return `Link ${id} is not preserved yet. Try again in a minute.${instead}`;
  return `Link ${id} has no ${copy === 'article' ? 'readable' : copy} copy: the page could not be read, or that format is off for the account or the link's tags. represerve_link tries again.${instead}`;
}
