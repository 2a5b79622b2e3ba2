import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { configuredNotebooks, everyNotebook, type Notebooks } from './notebooks.js';
import { notesUsing } from './notes.js';

/** A context lasts for one plan, which may check thousands of writes. */
const scopes = new WeakMap<Context, Promise<Scope | undefined>>();

/** What JOPLIN_NOTEBOOKS allows at this moment. Its context sees all of Joplin. */
export class Scope {
  /** The named notebooks and all below them, in the trash too. */
  readonly notebooks: Notebooks['all'];
  readonly #ids: Set<string>;
  readonly #named: Set<string>;
  readonly #context: Context;

  private constructor(context: Context, all: Notebooks, roots: string[]) {
    this.#context = context;
    this.notebooks = all.withDescendants(...roots);
    this.#ids = new Set(this.notebooks.map(({ id }) => id));
    this.#named = new Set(roots.flatMap((id) => all.withAncestors(id)).map(({ id }) => id));
  }

  /** Undefined when the server is not confined. */
  static of(context: Context): Promise<Scope | undefined> {
    const scope = scopes.get(context) ?? Scope.#resolve(context);
    scopes.set(context, scope);
    return scope;
  }

  /** An entry that is not clear allows nothing at all. */
  static async #resolve(context: Context): Promise<Scope | undefined> {
    const entries = configuredNotebooks(context);
    if (!entries) return undefined;
    const advice = 'Give ids, or whole paths such as Work/Projects, separated by commas.';
    if (entries.length === 0) throw context.refuse(`JOPLIN_NOTEBOOKS names no notebook. ${advice}`);
    const all = await everyNotebook(context);
    const live = context.records.notebook.setOf(all.all.filter((notebook) => !notebook.deleted_time));
    const roots = entries.map((entry, index) => {
      // Only from the top: if "Work" is renamed, "Private/Work" must not take its place.
      const [found, ...rivals] = live.matching(live.get(entry.toLowerCase()) ? entry : `/${entry}`);
      if (found && rivals.length === 0) return found.id;
      const fault = found ? 'fits several notebooks' : 'fits no notebook outside the trash';
      throw context.refuse(`Entry ${index + 1} of JOPLIN_NOTEBOOKS ${fault}. ${advice}`);
    });
    return new Scope(context, all, roots);
  }

  has(notebookId: string | undefined): boolean {
    return notebookId !== undefined && this.#ids.has(notebookId);
  }

  holds(note: Note): boolean {
    return this.has(note.parent_id);
  }

  /** Renaming, moving or deleting this notebook would change what the setting means. */
  dependsOn(notebookId: string): boolean {
    return this.#named.has(notebookId);
  }

  async hasNote(id: string): Promise<boolean> {
    const { orMissing, read } = this.#context;
    const note = await orMissing(read.getNote({ path: { id }, query: { fields: 'id,parent_id' } }));
    return note !== undefined && this.holds(note);
  }

  /** An attachment has no notebook, only notes that link to it. A fresh upload has none yet. */
  async hasAttachment(id: string): Promise<boolean> {
    const users = await notesUsing(this.#context, id);
    return users.length === 0 || users.some((note) => this.holds(note));
  }

  /** The same words for what is outside and what does not exist, so that neither gives the other away. */
  notFound(kind: 'Note' | 'Notebook' | 'Attachment'): Error {
    return this.#context.refuse(
      `${kind} not found in the notebooks that JOPLIN_NOTEBOOKS allows. folders_tree lists them.`,
      'not-found',
    );
  }
}
