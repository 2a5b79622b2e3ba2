import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { destinationOf } from './lib/collections.js';

export const handler: Handlers['create_link'] = async (args, context) => {
  const { id, writes } = await destinationOf(args, context);
  const create = context.write.createLink({ body: { ...context.request.body, collection: { id } } });
  // Only this reply leaves out the pins.
  return { writes: [...writes, create], result: (done) => ({ ...done.replyOf(create), pinnedBy: [] }) };
};
