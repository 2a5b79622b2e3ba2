import type { Handlers } from '../../generated/linkding/handlers.js';
import { lacks, refuseIf } from './lib/versions.js';

export const handler: Handlers['linkding_list_assets'] = async (_args, context) => {
  const page = await context.read.listAssets(context.request);
  // The server hooks give an empty list where Linkding is too old to have one.
  if (page.count === 0) refuseIf(await lacks('assets', context), context);
  return page;
};
