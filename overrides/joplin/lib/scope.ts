import type { Context } from '../../../generated/joplin/handlers.js';
import type { Note } from '../../../generated/joplin/types.js';
import { entriesOf, namedBy } from './entries.js';
import { everyNotebook, type Notebooks } from './notebooks.js';
import { placeOf } from './places.js';
import { encryptedSince, notesUsing } from './usage.js';

/** A context lasts for one plan, which may check thousands of writes. */
const scopes = new WeakMap<Context, Promise<Scope | undefined>>();

/** What JOPLIN_NOTEBOOKS allows at this moment. Its context sees all of Joplin. */
export class Scope {
  /** The named notebooks, the read-only ones, and all below them, in the trash too. */
  readonly notebooks: Notebooks['all'];
  readonly #ids: Set<string>;
  readonly #named: Set<string>;
  readonly #context: Context;

  private constructor(context: Context, all: Notebooks, roots: string[]) {
    this.#context = context;
    this.notebooks = all.withDescendants(...roots, ...namedBy(context, 'readOnlyNotebooks', all));
    this.#ids = new Set(this.notebooks.map(({ id }) => id));
    this.#named = new Set(roots.flatMap((id) => all.withAncestors(id)).map(({ id }) => id));
  }

  /** Undefined when the server is not confined. */
  static of(context: Context): Promise<Scope | undefined> {
    const scope = scopes.get(context) ?? Scope.#resolve(context);
    scopes.set(context, scope);
    return scope;
  }

  static async #resolve(context: Context): Promise<Scope | undefined> {
    if (!entriesOf(context, 'notebooks')) return undefined;
    const all = await everyNotebook(context);
    return new Scope(context, all, namedBy(context, 'notebooks', all));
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
    return this.has(await placeOf(this.#context, id));
  }

  /** An attachment has no notebook, only notes that link to it. A fresh upload has none yet. */
  async hasAttachment(id: string): Promise<boolean> {
    const users = await notesUsing(this.#context, id);
    return users.length === 0 ? !(await this.mayBeUsedOutside(id)) : users.some((note) => this.holds(note));
  }

  /** By a note that is still encrypted. */
  async mayBeUsedOutside(attachmentId: string): Promise<boolean> {
    for await (const note of encryptedSince(this.#context, attachmentId)) if (!this.holds(note)) return true;
    return false;
  }

  /** The same words for what is outside and what does not exist, so that neither gives the other away. */
  notFound(kind: 'Note' | 'Notebook' | 'Attachment'): Error {
    return this.#context.refuse(
      `${kind} not found in the notebooks that JOPLIN_NOTEBOOKS allows. folders_tree lists them.`,
      'not-found',
    );
  }
}
