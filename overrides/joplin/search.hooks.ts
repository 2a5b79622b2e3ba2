import type { Hooks } from '../../generated/joplin/handlers.js';
import { hasChanged } from './lib/foresight.js';

export const hooks: Hooks['search'] = {
  selects({
    request: {
      query: { query, type = 'note' },
    },
  }) {
    return (record) => {
      if (type === 'folder') return (record.kind === 'notebook' && record.isNew) || 'as before';
      if (record.kind !== 'note') {
        const isAltered = !record.isNew && (record.isGone || record.changed.length > 0);
        return isAltered && query.toLowerCase().includes(`${record.kind}:`) ? 'unknown' : 'as before';
      }
      if (record.after.deleted_time) return false;
      const hasOtherText = hasChanged(record, 'title', 'body', 'deleted_time');
      // Whoever searches for exact text checks each hit, so one too many does no harm.
      if (query.startsWith('/')) return hasOtherText || 'as before';
      return hasOtherText || (query.includes(':') && record.changed.length > 0) ? 'unknown' : 'as before';
    };
  },
};
