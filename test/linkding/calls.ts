import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import type { Target } from './app.js';
import type { StandIn } from './stand-in/index.js';

export function serverEnv({ url, token }: Target): Record<string, string> {
  return {
    LINKDING_URL: url,
    LINKDING_TOKEN: token,
    LINKDING_ALLOW_WRITES: 'true',
    LINKDING_PER_MINUTE: '0',
    LINKDING_CACHE_TTL_SEC: '0',
    LINKDING_ALLOW_LOOPBACK_URLS: 'true',
    LINKDING_UPLOAD_DIR: fileURLToPath(new URL('fixtures/uploads', import.meta.url)),
  };
}

const confirm = true;
const word = () => `w${randomUUID().slice(0, 8)}`;
const url = (standIn: StandIn) => `${standIn.url}/pages/${word()}`;
const bookmark = (standIn: StandIn, fields = {}) =>
  standIn.state.addBookmark({ url: url(standIn), ...fields });
const bundle = ({ state }: StandIn) => state.addBundle({ name: word() });

function asset(standIn: StandIn) {
  const file = { name: 'soup.txt', type: 'text/plain', bytes: Buffer.from('leek soup') };
  const { id, bookmark: bookmark_id } = standIn.state.addAsset(bookmark(standIn), file);
  return { bookmark_id, asset_id: id };
}

function usedTag(standIn: StandIn) {
  return bookmark(standIn, { tag_names: [word()] }).tags[0];
}

/** For each tool, seeds fresh records and gives arguments with which the call succeeds, and writes if it can. */
export const everyCall: Record<string, (standIn: StandIn) => Record<string, unknown>> = {
  linkding_list_bookmarks: (s) => ({ q: bookmark(s, { title: word() }).title }),
  linkding_list_archived_bookmarks: (s) => ({ q: bookmark(s, { title: word(), is_archived: true }).title }),
  linkding_list_shared_bookmarks: (s) => ({ q: bookmark(s, { title: word(), shared: true }).title }),
  linkding_get_bookmark: (s) => ({ id: bookmark(s).id }),
  linkding_check_bookmark_url: (s) => ({ url: bookmark(s).url }),
  linkding_changes_since: (s) => ({ since: bookmark(s).date_added }),
  linkding_find_duplicates: (s) => {
    const { url, title } = bookmark(s, { title: word() });
    bookmark(s, { url: `${url}?utm_source=feed`, title });
    return { q: title };
  },
  linkding_create_bookmark: (s) => ({ url: url(s), title: word(), confirm }),
  linkding_save_bookmarks: (s) => ({ bookmarks: [{ url: url(s) }, { url: url(s) }], confirm }),
  linkding_update_bookmark: (s) => ({ id: bookmark(s).id, title: word(), confirm }),
  linkding_bulk_update: (s) => ({ ids: [bookmark(s).id, bookmark(s).id], add_tags: [word()], confirm }),
  linkding_archive_bookmark: (s) => ({ id: bookmark(s).id, confirm }),
  linkding_unarchive_bookmark: (s) => ({ id: bookmark(s, { is_archived: true }).id, confirm }),
  linkding_delete_bookmark: (s) => ({ id: bookmark(s).id, confirm }),

  linkding_list_tags: (s) => {
    usedTag(s);
    return { limit: 5 };
  },
  linkding_get_tag: (s) => ({ id: usedTag(s).id }),
  linkding_create_tag: () => ({ name: word(), confirm }),
  linkding_delete_tag: (s) => ({ id: usedTag(s).id, confirm }),
  linkding_merge_tags: (s) => ({ tag_names: [usedTag(s).name], new_name: word(), confirm }),

  linkding_list_bundles: (s) => {
    bundle(s);
    return { limit: 5 };
  },
  linkding_get_bundle: (s) => ({ id: bundle(s).id }),
  linkding_create_bundle: () => ({ name: word(), confirm }),
  linkding_update_bundle: (s) => ({ id: bundle(s).id, name: word(), confirm }),
  linkding_delete_bundle: (s) => ({ id: bundle(s).id, confirm }),

  linkding_list_assets: (s) => ({ bookmark_id: asset(s).bookmark_id }),
  linkding_get_asset: asset,
  linkding_download_asset: asset,
  linkding_upload_asset: (s) => ({ bookmark_id: bookmark(s).id, file_path: 'soup.txt', confirm }),
  linkding_delete_asset: (s) => ({ ...asset(s), confirm }),

  linkding_run_read_script: (s) => ({
    code: `return tools.linkding_get_bookmark({ id: ${bookmark(s).id} });`,
  }),
  linkding_run_write_script: (s) => ({
    code: `for (const id of [${[bookmark(s).id, bookmark(s).id]}]) await tools.linkding_update_bookmark({ id, title: '${word()}' });`,
    confirm,
  }),
  linkding_batch: (s) => ({
    calls: [0, 1].map(() => ({
      tool: 'linkding_update_bookmark',
      arguments: { id: bookmark(s).id, title: word() },
    })),
    confirm,
  }),

  linkding_get_profile: () => ({}),
};
