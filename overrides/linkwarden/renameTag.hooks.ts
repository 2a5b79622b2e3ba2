import type { Hooks } from '../../generated/linkwarden/handlers.js';
import { effectsOnTagged } from './lib/foresight.js';

export const hooks: Hooks['renameTag'] = {
  sideEffects(context) {
    const { path, body } = context.request;
    return effectsOnTagged(context, [path.id], [{ id: path.id, name: body.name.trim() }]);
  },
};
