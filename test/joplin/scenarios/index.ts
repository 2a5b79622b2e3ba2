import { expect, test } from 'vitest';
import { attachments } from './attachments.js';
import { batch } from './batch.js';
import { bulk } from './bulk.js';
import { confinement } from './confinement.js';
import { dates } from './dates.js';
import { deletedAttachments } from './deleted-attachments.js';
import { exactSearch } from './exact-search.js';
import { files } from './files.js';
import { htmlNotes } from './html-notes.js';
import { links } from './links.js';
import { lists } from './lists.js';
import { longText } from './long-text.js';
import { mcpResources } from './mcp-resources.js';
import { notebooks } from './notebooks.js';
import { notes } from './notes.js';
import { quirks } from './quirks.js';
import { readOnlyNotebooks } from './read-only-notebooks.js';
import { refusedByJoplin } from './refused-by-joplin.js';
import { requests } from './requests.js';
import { scripts } from './scripts.js';
import { search } from './search.js';
import { tags } from './tags.js';
import { textEdits } from './text-edits.js';
import { todosAndTrash } from './todos-and-trash.js';
import { undo } from './undo.js';
import { version } from './version.js';
import { type App, createWorld } from './world.js';

/** The same scenarios run on the stand-in and on the real Joplin. */
export function scenarios(app: () => App): void {
  const world = createWorld(app);
  quirks(app);
  version(world);
  // While the library is still small, which decides how notes are looked up.
  requests(world);
  for (const group of [textEdits, htmlNotes, exactSearch]) group(world);
  const groups = [notes, longText, todosAndTrash, notebooks, tags, attachments, search, bulk, batch, undo];
  for (const group of [...groups, mcpResources, confinement, scripts]) group(world);
  for (const group of [dates, lists, readOnlyNotebooks, refusedByJoplin]) group(world);
  for (const group of [files, deletedAttachments, links]) group(world);

  test('the scenarios have taken every tool through the built server', () => {
    expect(world.mcp.tools.map(({ name }) => name).filter((name) => !world.called.has(name))).toEqual([]);
  });
}
