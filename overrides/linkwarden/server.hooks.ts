import type { ServerHooks } from '../../generated/linkwarden/handlers.js';
import { refuseUnstorable } from './lib/storable.js';

export const hooks: ServerHooks = {
  async aroundRead(call, context) {
    refuseUnstorable(call.request, context);
    return call.send();
  },

  beforeWrite: ({ request }, context) => refuseUnstorable(request, context),
};
