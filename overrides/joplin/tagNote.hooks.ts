import type { Hooks } from '../../generated/joplin/handlers.js';
import { taggingHooks } from './lib/foresight.js';

export const hooks: Hooks['tagNote'] = taggingHooks(true, (request) => request.body.id);
