import type { Hooks } from '../../generated/linkding/handlers.js';
import { createMissingTags, effectsOfTags } from './lib/foresight.js';

export const hooks: Hooks['updateBookmark'] = {
  prepare: (context) => createMissingTags(context, context.request.body.tag_names),
  sideEffects: (context) => effectsOfTags(context, context.request.body.tag_names),
};
