import type { ServerHooks } from '../../generated/linkding/handlers.js';
import { attemptedOperator } from '../common/operators.js';
import { taggedWith, withoutGuessedSnapshot } from './lib/bookmarks.js';
import { queryProblem } from './lib/query-syntax.js';
import { tagName } from './lib/tags.js';
import { isTime } from './lib/time.js';
import { refuseIfTooNew } from './lib/versions.js';

export const hooks: ServerHooks = {
  // Linkding answers 200 to all that these refuse, having dropped the filter or stored something else.
  resolvers: {
    tagName,

    async search(query, { refuse }) {
      const problem = queryProblem(query);
      if (problem) throw refuse(`Linkding would misread this search. ${problem}`);
      return query;
    },

    async time(text, { refuse }) {
      const time = text.toUpperCase();
      if (isTime(time)) return time;
      throw refuse(
        `${JSON.stringify(text)} is not a time. Give seconds and a zone, like 2025-01-31T09:00:00Z.`,
      );
    },

    // No route lists users. A name is proved known only by narrowing the list.
    async sharingUser(user, { read, refuse }) {
      const [theirs, everyones] = await Promise.all([
        read.listSharedBookmarks({ query: { user, limit: 1 } }),
        read.listSharedBookmarks({ query: { limit: 1 } }),
      ]);
      if (theirs.count < everyones.count || everyones.count === 0) return user;
      throw refuse(
        `Either there is no user ${JSON.stringify(user)} or nobody else shares bookmarks; Linkding does not say which. ` +
          'Check the spelling and case, or leave user out to list all that is shared.',
      );
    },

    async bundleSearch(words, { refuse }) {
      const namesTag = words.split(/\s+/).some((word) => attemptedOperator(word)?.field === 'tag');
      if (!namesTag && !/(^|\s)[#!"]/.test(words)) return words;
      throw refuse(
        "A bundle's search takes only plain words: no #tag, tag:, !keyword or quotes. Use any_tags, all_tags, excluded_tags or filter_unread.",
      );
    },

    async bundleTags(text, context) {
      if (text.includes(',')) throw context.refuse("Put spaces between a bundle's tags, not commas.");
      const names = text.split(/\s+/).filter(Boolean);
      return (await context.map(names, (name) => tagName(name, context))).join(' ');
    },
  },

  dependents: { tag: { bookmarks: ({ name }, context) => taggedWith(context, [name]) } },

  async aroundRead(call, context) {
    if ('query' in call.request) await refuseIfTooNew(call.request.query ?? {}, context);
    switch (call.operation) {
      case 'getBookmark':
        return withoutGuessedSnapshot(await call.send());
      case 'checkBookmarkUrl': {
        const check = await call.send();
        return { ...check, bookmark: check.bookmark && withoutGuessedSnapshot(check.bookmark) };
      }
      case 'listBookmarks':
      case 'listArchivedBookmarks':
      case 'listSharedBookmarks': {
        const page = await call.send();
        return { ...page, results: page.results.map(withoutGuessedSnapshot) };
      }
      default:
        return call.send();
    }
  },

  async beforeWrite({ request }, context) {
    if ('body' in request) await refuseIfTooNew(request.body, context);
  },
};
