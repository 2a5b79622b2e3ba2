import type { Hooks } from '../../generated/joplin/handlers.js';
import { taggingHooks } from './lib/foresight.js';

export const hooks: Hooks['untagNote'] = taggingHooks(false, (request) => request.path.noteId);
