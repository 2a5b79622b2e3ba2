import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { destinationOf } from './lib/collections.js';

export const handler: Handlers['create_rss_subscription'] = async (args, context) => {
  const { name, url } = args;
  const destination = await destinationOf(args, context);
  const subscribe = context.write.createSubscription({ body: { name, url, collectionId: destination.id } });
  return {
    writes: [...destination.writes, subscribe],
    warnings: destination.warnings,
    result: (done) => ({ ...done.replyOf(subscribe), collection: { name: destination.name } }),
  };
};
