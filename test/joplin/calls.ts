import { PNG, unique } from './raw.js';
import type { StandIn } from './stand-in/index.js';

export function serverEnv({ url, token }: { url: string; token: string }): Record<string, string> {
  return { JOPLIN_URL: url, JOPLIN_TOKEN: token };
}

/** A notebook with a tagged note that links to an attachment, and a tag that is on no note. */
function seed({ state }: StandIn) {
  const word = unique('word');
  const folder_id = state.insert('folder', { title: unique('book') }).id;
  const file = { title: 'dot.png', mime: 'image/png', file_extension: 'png', size: PNG.length };
  const resource_id = state.insert('resource', file).id;
  state.files.set(resource_id, PNG);
  const body = `Some ${word} here.\n\n![dot](:/${resource_id})`;
  const note_id = state.insert('note', { title: 'A note', body, parent_id: folder_id }).id;
  const [tag_id, spareTag] = [0, 1].map(() => state.insert('tag', { title: unique('tag') }).id);
  state.tag(tag_id, note_id);
  return { word, folder_id, resource_id, note_id, tag_id, spareTag, state };
}

const seeded = (args: (records: ReturnType<typeof seed>) => Record<string, unknown>) => (standIn: StandIn) =>
  args(seed(standIn));

/** For each tool, arguments with which it succeeds on fresh records, and writes if it is a write. */
export const everyCall: Record<string, (standIn: StandIn) => Record<string, unknown>> = {
  notes_get: seeded(({ note_id }) => ({ note_id })),
  notes_list: seeded(({ folder_id }) => ({ parent_id: folder_id })),
  notes_create: seeded(({ folder_id }) => ({ title: 'New', body: 'Text', parent_id: folder_id })),
  notes_update: seeded(({ note_id }) => ({ note_id, title: 'Renamed' })),
  notes_append: seeded(({ note_id }) => ({ note_id, text: 'More' })),
  notes_replace_text: seeded(({ note_id, word }) => ({ note_id, find: word, replace: 'other' })),
  notes_delete: seeded(({ note_id }) => ({ note_id })),
  notes_restore: seeded(({ note_id, state }) => {
    state.update('note', note_id, { deleted_time: state.now() });
    return { note_id };
  }),
  notes_bulk_update: seeded(({ note_id, spareTag }) => ({ note_ids: [note_id], add_tags: [spareTag] })),
  notes_list_resources: seeded(({ note_id }) => ({ note_id })),
  notes_attach_resource: seeded(({ note_id, resource_id }) => ({ note_id, resource_id })),
  notes_detach_resource: seeded(({ note_id, resource_id }) => ({ note_id, resource_id })),
  folders_list: seeded(() => ({})),
  folders_tree: seeded(() => ({})),
  folders_create: seeded(({ folder_id }) => ({ title: 'Child', parent_id: folder_id })),
  folders_update: seeded(({ folder_id }) => ({ folder_id, title: unique('renamed') })),
  folders_delete: seeded(({ folder_id }) => ({ folder_id })),
  tags_list: seeded(() => ({})),
  tags_create: () => ({ title: unique('tag') }),
  tags_delete: seeded(({ tag_id }) => ({ tag_id })),
  tags_merge: seeded(({ tag_id, spareTag }) => ({ tags: [tag_id], into: spareTag })),
  tags_add_note: seeded(({ note_id, spareTag }) => ({ note_id, tag_id: spareTag })),
  tags_remove_note: seeded(({ note_id, tag_id }) => ({ note_id, tag_id })),
  resources_list: seeded(() => ({})),
  resources_get: seeded(({ resource_id }) => ({ resource_id })),
  resources_read: seeded(({ resource_id }) => ({ resource_id })),
  resources_get_content: seeded(({ resource_id }) => ({ resource_id })),
  resources_create: () => ({ filename: 'dot.png', data_base64: PNG.toString('base64') }),
  resources_delete: seeded(({ resource_id }) => ({ resource_id })),
  batch: seeded(({ note_id, spareTag }) => ({
    calls: [
      { tool: 'notes_update', arguments: { note_id, title: 'Renamed' } },
      { tool: 'tags_add_note', arguments: { note_id, tag_id: spareTag } },
    ],
  })),
  run_read_script: seeded(({ folder_id }) => ({
    code: `return all.notes_list({ parent_id: '${folder_id}' });`,
  })),
  run_write_script: seeded(({ note_id, spareTag }) => ({
    code: `await tools.notes_update({ note_id: '${note_id}', title: 'Renamed' });
      await tools.tags_add_note({ note_id: '${note_id}', tag_id: '${spareTag}' });`,
  })),
  search: seeded(({ word }) => ({ query: word })),
};
