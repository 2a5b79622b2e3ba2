import type { ServerHooks } from '../../generated/linkwarden/handlers.js';
import { refuseUnstorable } from './lib/storable.js';
import { hasUnpagedTags, oneTag, tagPage } from './lib/unpaged-tags.js';
import { lacksOf, versionOf } from './lib/versions.js';

export const hooks: ServerHooks = {
  async aroundRead(call, context) {
    refuseUnstorable(call.request, context);
    if (call.operation === 'listTags' && (await hasUnpagedTags(context)))
      return tagPage({ ...context, read: call.read }, call.request);
    if (call.operation === 'getTag' && (await hasUnpagedTags(context)))
      return oneTag({ ...context, read: call.read }, call.request);
    return call.send();
  },

  async version(context) {
    const version = await versionOf(context);
    return { version, lacks: lacksOf(version) };
  },

  beforeWrite: ({ request }, context) => refuseUnstorable(request, context),
};
