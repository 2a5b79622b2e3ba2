import type { Hooks } from '../../generated/linkwarden/handlers.js';
import type { Requests } from '../../generated/linkwarden/types.js';
import { mayBeFrom } from '../common/clock.js';
import { publicityOf } from './lib/collections.js';
import { effectsOfFiling, type Filing, prepareFiling } from './lib/foresight.js';
import { findLinks } from './lib/search.js';

function filingIn({ collection, tags = [] }: Requests['createLink']['body']): Filing {
  return { collectionId: collection?.id as number, tags: tags.map(({ name }) => name) };
}

export const hooks: Hooks['createLink'] = {
  warn: (context) => publicityOf(context, context.request.body.collection?.id),

  prepare: (context) => prepareFiling(context, filingIn(context.request.body)),

  async sideEffects(context) {
    const { body } = context.request;
    const fields = {
      name: '',
      description: '',
      tags: [],
      ...body,
      type: 'url',
      pinnedBy: [],
      createdAt: new Date().toISOString(),
    };
    return [
      { kind: 'link', effect: 'update', fields },
      ...(await effectsOfFiling(context, undefined, filingIn(body))),
    ];
  },

  async isDone(context) {
    const {
      request: { body },
      sentAt,
    } = context;
    const { links } = await findLinks(context, { collection_id: body.collection?.id }, { newestFirst: true });
    for await (const link of links) {
      if (!mayBeFrom(sentAt, link.createdAt)) break;
      if (link.url === body.url?.trim() && (!body.name || link.name === body.name.trim())) return link;
    }
    return false;
  },
};
