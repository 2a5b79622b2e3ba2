import type { ServerHooks } from '../../generated/linkding/handlers.js';
import { taggedWith, withoutGuessedSnapshot } from './lib/bookmarks.js';
import { dateAdded } from './lib/date-added.js';
import { readQuery } from './lib/query.js';
import { bundleSearchProblem, queryProblem } from './lib/query-syntax.js';
import { tagName } from './lib/tags.js';
import { isTime } from './lib/time.js';
import { lacksOperation, refuseIf, version, wouldMisread } from './lib/versions.js';

export const hooks: ServerHooks = {
  // Linkding answers 200 to all that these refuse, having dropped the filter or stored something else.
  resolvers: {
    tagName,
    dateAdded,

    async search(query, { refuse }) {
      const problem = queryProblem(query);
      if (problem) throw refuse(`Linkding would misread this search. ${problem}`);
      readQuery(query, refuse);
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
      const problem = bundleSearchProblem(words);
      if (problem) throw refuse(problem);
      return words;
    },

    async bundleTags(text, context) {
      if (text.includes(',')) throw context.refuse("Put spaces between a bundle's tags, not commas.");
      const names = text.split(/\s+/).filter(Boolean);
      return (await context.map(names, (name) => tagName(name, context))).join(' ');
    },
  },

  dependents: { tag: { bookmarks: ({ name }, context) => taggedWith(context, [name]) } },

  async aroundRead(call, context) {
    if ('query' in call.request) refuseIf(await wouldMisread(call.request.query ?? {}, context), context);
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
        return call.send().catch(async (error: { kind?: string }) => {
          // An older Linkding answers alike for a route and for a record that it does not have.
          const lack = error.kind === 'not-found' && (await lacksOperation(call.operation, context));
          if (!lack) throw error;
          // Deleting a bookmark counts its files first, and must still work.
          if (call.operation === 'listAssets') return { count: 0, next: null, previous: null, results: [] };
          return refuseIf(lack, context);
        });
    }
  },

  async beforeWrite({ operation, request }, context) {
    refuseIf(await lacksOperation(operation, context), context);
    if ('body' in request) refuseIf(await wouldMisread(request.body, context), context);
  },

  version,
};
