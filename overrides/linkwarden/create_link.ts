import type { Handlers } from '../../generated/linkwarden/handlers.js';
import { destinationOf } from './lib/collections.js';

export const handler: Handlers['create_link'] = async (args, context) => {
  const { id, writes } = await destinationOf(args, context);
  return {
    writes: [...writes, context.write.createLink({ body: { ...context.request.body, collection: { id } } })],
  };
};
