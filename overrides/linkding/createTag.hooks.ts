import type { Hooks } from '../../generated/linkding/handlers.js';
import { lacks } from './lib/versions.js';

export const hooks: Hooks['createTag'] = {
  cannotUndo: (context) => lacks('tagDeletion', context),
};
