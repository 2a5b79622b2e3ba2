// For each app: a small library, the calls that can be made on it, and what it holds, told without ids.
const WORDS = ['red', 'green', 'blue', 'Fresh', 'fresh', 'new'];
const at = (list, index) => list[index % list.length];
const word = (index) => at(WORDS, index);
const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
/** No stand-in fetches it. */
const page = (index) => `http://127.0.0.1:9/page-${index}`;
const SIX = [0, 1, 2, 3, 4, 5];

const hex = (kind, index) => `${kind}${index}`.padEnd(32, 'f');
const [note, book] = [
  (index) => hex('a', index % 6),
  (index) => at(['Home', 'Work', 'Work/Old', 'New'], index),
];

const joplin = {
  seed({ state }) {
    const books = [
      ['Home', ''],
      ['Work', ''],
      ['Old', hex('b', 1)],
    ].map(([title, parent_id], index) => state.insert('folder', { id: hex('b', index), title, parent_id }));
    const tags = [0, 1, 2].map((index) => state.insert('tag', { id: hex('c', index), title: word(index) }));
    for (const index of SIX) {
      state.insert('note', {
        id: note(index),
        title: `Note ${index}`,
        body: `One\n${word(index)}\nThree`,
        parent_id: at(books, index).id,
      });
      if (index < 5) state.tag(at(tags, index).id, note(index));
    }
  },
  calls: [
    (a, b) => ['notes_update', { note_id: note(a), title: `Title ${b}` }],
    (a, b) => ['notes_update', { note_id: note(a), parent_id: book(b) }],
    (a) => ['notes_update', { note_id: note(a), is_todo: true, todo_due: '2030-01-02' }],
    (a, b) => ['notes_append', { note_id: note(a), text: word(b) }],
    (a, b) => ['notes_replace_text', { note_id: note(a), find: 'One', replace: `One ${word(b)}` }],
    (a, b) => [
      'notes_create',
      { title: `Made ${a}`, body: word(b), parent_id: book(a % 3), tags: [word(b)] },
    ],
    (a) => ['notes_create', { title: `Loose ${a}`, body: '' }],
    (a) => ['notes_delete', { note_id: note(a) }],
    (a, b) => ['notes_bulk_update', { note_ids: [note(a), note(b)], add_tags: [word(a + b)] }],
    (a, b) => [
      'notes_bulk_update',
      { parent_id: book(a % 3), add_tags: [word(b)], remove_tags: [word(b + 2)] },
    ],
    (a, b) => ['notes_bulk_update', { query: `/${word(a)}`, move_to: book(b % 3) }],
    (a, b) => ['tags_add_note', { note_id: note(a), tag_id: word(b % 4) }],
    (a, b) => ['tags_remove_note', { note_id: note(a), tag_id: word(b % 3) }],
    (a) => ['tags_create', { title: word(a) }],
    (a) => ['tags_delete', { tag_id: word(a % 3) }],
    (a, b) => ['tags_merge', { tags: [word(a % 3)], into: word(b) }],
    () => ['folders_create', { title: 'New' }],
    (a, b) => ['folders_update', { folder_id: book(a % 3), parent_id: at(['', 'Home'], b) }],
    (a) => ['folders_delete', { folder_id: book(a % 3) }],
  ],
  /** The way back of each first call needs the record that the undo of the second brings back. */
  examples: [
    [
      ['notes_bulk_update', { parent_id: 'Home', move_to: 'Work' }],
      ['folders_delete', { folder_id: 'Home' }],
    ],
    [
      ['notes_bulk_update', { note_ids: [note(0), note(3)], remove_tags: ['red'] }],
      ['tags_delete', { tag_id: 'red' }],
    ],
  ],
  /** What a change created goes to the trash when it is undone. */
  contents({ state: { rows, tagsOfNote } }, isUndone) {
    const pathOf = (id) =>
      id ? `${pathOf(rows.folder.get(id).parent_id)}/${rows.folder.get(id).title}` : '';
    const kept = (table) =>
      [...table.values()].filter(
        ({ id, deleted_time }) => !isUndone || !deleted_time || id.endsWith('f'.repeat(30)),
      );
    const tagsOf = (id) =>
      [...(tagsOfNote.get(id) ?? [])].flatMap((tag) => rows.tag.get(tag)?.title ?? []).sort();
    return sorted([
      ...kept(rows.note).map((row) => [
        row.title,
        row.body,
        pathOf(row.parent_id),
        tagsOf(row.id),
        row.is_todo,
        row.todo_due,
        row.deleted_time > 0,
      ]),
      ...kept(rows.folder).map(({ id, deleted_time }) => [pathOf(id), deleted_time > 0]),
      ...[...rows.tag.values()].map(({ title }) => title),
    ]);
  },
};

const six = (index) => (index % 6) + 1;

const linkding = {
  seed({ state }) {
    for (const index of SIX)
      state.addBookmark({
        url: page(index),
        title: `Page ${word(index)}`,
        notes: 'One\nTwo',
        tag_names: [word(index % 3)],
        is_archived: index === 5,
      });
    state.addBundle({ name: 'Reds', any_tags: 'red' });
  },
  calls: [
    (a, b) => ['update_bookmark', { id: six(a), title: `Title ${word(b)}` }],
    (a, b) => ['update_bookmark', { id: six(a), notes: `One\n${word(b)}\nTwo`, unread: true }],
    (a, b) => ['update_bookmark', { id: six(a), tag_names: [word(b), word(a)] }],
    (a, b) => ['create_bookmark', { url: page(a % 9), tag_names: [word(b)], disable_scraping: true }],
    (a, b) => [
      'save_bookmarks',
      {
        bookmarks: [{ url: page(6 + (a % 3)) }, { url: page(b % 9) }],
        tag_names: [word(a)],
        disable_scraping: true,
      },
    ],
    (a, b) => ['bulk_update', { ids: [six(a), six(b)], add_tags: [word(a + b)] }],
    (a, b) => ['bulk_update', { q: `#${word(a)}`, add_tags: [word(b)], is_archived: b % 2 === 0 }],
    (a, b) => ['bulk_update', { q: word(a), remove_tags: [word(b)], unread: true }],
    (a) => ['archive_bookmark', { id: six(a) }],
    (a) => ['unarchive_bookmark', { id: six(a) }],
    (a) => ['delete_bookmark', { id: six(a) }],
    (a) => ['create_tag', { name: word(a) }],
    (a) => ['delete_tag', { id: (a % 3) + 1 }],
    (a, b) => ['merge_tags', { tag_names: [word(a % 3)], new_name: word(b) }],
    (a) => ['create_bundle', { name: `Bundle ${a}`, all_tags: word(a) }],
    (a) => ['update_bundle', { id: 1, name: word(a) }],
    () => ['delete_bundle', { id: 1 }],
  ].map((make) => (a, b) => [`linkding_${make(a, b)[0]}`, make(a, b)[1]]),
  contents({ state }) {
    const bookmarks = [...state.bookmarks.values()];
    return sorted([
      ...bookmarks.map(({ url, title, notes, is_archived, unread, tags }) => [
        url,
        title,
        notes,
        is_archived,
        unread,
        tags.map(({ name }) => name).sort(),
      ]),
      ...[...state.bundles.values()].map(({ name, any_tags, all_tags }) => [name, any_tags, all_tags]),
      ...[...state.tags.values()].map(({ name }) => name),
    ]);
  },
};

const linkwarden = {
  seed({ state }) {
    const collections = ['Unorganized', 'Home', 'Work'].map((name) => state.addCollection({ name }));
    for (const index of SIX)
      state.addLink({
        url: page(index),
        name: `Page ${word(index)}`,
        tags: [word(index % 3)],
        collectionId: at(collections, index).id,
      });
  },
  calls: [
    (a, b) => ['update_link', { link_id: six(a), name: `Title ${word(b)}` }],
    (a, b) => ['update_link', { link_id: six(a), tags: [word(b), word(b + 1)], description: 'One\nTwo' }],
    (a, b) => ['update_link', { link_id: six(a), collection_id: (b % 3) + 1 }],
    (a, b) => [
      'create_link',
      { url: page(a % 9), name: `Made ${a}`, collection_name: at(['New', 'Home'], a), tags: [word(b)] },
    ],
    (a, b) => [
      'save_links',
      {
        links: [6 + (a % 3), b % 9].map((index) => ({ url: page(index), name: 'Saved' })),
        collection_name: 'New',
        tags: [word(a)],
      },
    ],
    (a, b) => ['retag_links', { link_ids: [six(a), six(b)], add_tags: [word(a + b)] }],
    (a, b) => ['retag_links', { query: `tag:${word(a)}`, add_tags: [word(b)], remove_tags: [word(b + 1)] }],
    (a, b) => ['retag_links', { query: word(a), move_to_collection_id: (b % 3) + 1 }],
    (a, b) => ['retag_links', { collection_id: (a % 3) + 1, add_tags: [word(b)] }],
    (a, b) => ['bulk_update_links', { link_ids: [six(a), six(b)], tags: [word(b)], replace_tags: true }],
    (a) => ['retag_links', { link_ids: [six(a)], move_to_collection_name: 'New' }],
    (a, b) => ['set_link_pinned', { link_id: six(a), pinned: b % 3 > 0 }],
    (a) => ['delete_link', { link_id: six(a) }],
    (a, b) => ['bulk_delete_links', { link_ids: [six(a), six(b)] }],
    (a, b) => ['create_tags', { names: [word(a)], archive_as_pdf: b % 2 === 0 }],
    (a, b) => ['rename_tag', { tag_id: (a % 3) + 1, name: `renamed ${b}` }],
    (a) => ['delete_tags', { tag_ids: [(a % 3) + 1] }],
    (a, b) => ['merge_tags', { tag_ids: [(a % 3) + 1], new_name: word(b) }],
    (a) => ['create_collection', { name: `Made ${a}`, parent_id: (a % 3) + 1 }],
    (a, b) => ['update_collection', { collection_id: (a % 2) + 2, name: word(b), parent_id: b % 2 }],
  ],
  contents({ state }) {
    const nameOf = (id) => state.collections.get(id)?.name;
    return sorted([
      ...[...state.links.values()].map((link) => [
        link.url,
        link.name,
        link.description,
        nameOf(link.collectionId),
        link.pinnedBy.size,
        [...link.tagIds].map((id) => state.tags.get(id).name).sort(),
      ]),
      ...[...state.collections.values()].map(({ name, parentId }) => [name, nameOf(parentId)]),
      ...[...state.tags.values()].map(({ name, archiveAsPDF }) => [name, archiveAsPDF]),
    ]);
  },
};

export const LIBRARIES = { joplin, linkding, linkwarden };
