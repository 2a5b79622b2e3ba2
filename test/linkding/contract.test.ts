import { expect, test } from 'vitest';
import { everyCall } from './calls.js';
import { rig } from './rig.js';

const PAGING = 'limit offset';
const LIST = `${PAGING} q modified_since added_since bundle sort shared unread`;
const BOOKMARK = 'title description notes is_archived unread shared tag_names';
const BUNDLE = 'search any_tags all_tags excluded_tags filter_unread filter_shared order';

/** The tools of the server that this one replaces. A star marks a required argument; writes take `confirm`. */
const CLASSIC = {
  list_bookmarks: LIST,
  list_archived_bookmarks: LIST,
  list_shared_bookmarks: `${LIST} user`,
  get_bookmark: 'id*',
  check_bookmark_url: 'url* ignore_cache',
  create_bookmark: `url* ${BOOKMARK} disable_scraping disable_html_snapshot confirm`,
  update_bookmark: `id* url ${BOOKMARK} replace confirm`,
  archive_bookmark: 'id* confirm',
  unarchive_bookmark: 'id* confirm',
  delete_bookmark: 'id* confirm',
  changes_since: 'since* field scope limit max_pages',
  list_tags: PAGING,
  get_tag: 'id*',
  create_tag: 'name* confirm',
  delete_tag: 'id* confirm',
  list_bundles: PAGING,
  get_bundle: 'id*',
  create_bundle: `name* ${BUNDLE} confirm`,
  update_bundle: `id* name ${BUNDLE} replace confirm`,
  delete_bundle: 'id* confirm',
  list_assets: `bookmark_id* ${PAGING}`,
  get_asset: 'bookmark_id* asset_id*',
  download_asset: 'bookmark_id* asset_id*',
  upload_asset: 'bookmark_id* file_path* confirm',
  delete_asset: 'bookmark_id* asset_id* confirm',
  get_profile: '',
};

const namesOf = (tools) => tools.map(({ name }) => name.replace(/^linkding_/, '')).sort();

test('the classic preset has exactly the 26 tools, with their arguments', async () => {
  const { tools } = (await rig({ env: { LINKDING_ALLOW_TOOLS: 'classic' } })).server;
  expect(namesOf(tools)).toEqual(Object.keys(CLASSIC).sort());
  expect(tools).toHaveLength(26);
  for (const { name, inputSchema, annotations } of tools) {
    const words = CLASSIC[name.slice('linkding_'.length)].split(' ').filter(Boolean);
    const bare = (word) => word.replace('*', '');
    expect(Object.keys(inputSchema.properties ?? {}), name).toEqual(expect.arrayContaining(words.map(bare)));
    expect(inputSchema.required ?? [], name).toEqual(words.filter((word) => word.endsWith('*')).map(bare));
    expect(annotations.readOnlyHint, name).toBe(!words.includes('confirm'));
    if (name.includes('delete')) expect(annotations.destructiveHint, name).toBe(true);
  }
});

test('the whole server adds ten tools, and every tool has a sample call', async () => {
  const { tools } = (await rig()).server;
  const added = [
    'batch',
    'bulk_update',
    'find_duplicates',
    'get_change',
    'list_changes',
    'merge_tags',
    'run_read_script',
    'run_write_script',
    'save_bookmarks',
    'undo',
  ];
  expect(namesOf(tools).filter((name) => !(name in CLASSIC))).toEqual(added);
  expect(tools.map(({ name }) => name).sort()).toEqual(
    [...Object.keys(everyCall), 'linkding_get_change', 'linkding_list_changes', 'linkding_undo'].sort(),
  );
});

test('the essential preset has eight tools', async () => {
  expect((await rig({ env: { LINKDING_ALLOW_TOOLS: 'essential' } })).server.tools).toHaveLength(8);
});
