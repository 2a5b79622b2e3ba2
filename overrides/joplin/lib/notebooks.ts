export interface Notebook {
  id: string;
  title: string;
  /** Empty at the top level. */
  parent_id: string;
  deleted_time: number;
}

export type NotebookNode = { id: string; title: string; children: NotebookNode[] };

const byTitle = new Intl.Collator('en', { numeric: true });

/**
 * Notebooks with their family ties. Joplin checks no parent, so a profile can hold strays and cycles; nothing
 * here loops on them or loses them. Walks use no recursion, as nesting has no limit.
 */
export class Notebooks {
  readonly all: readonly Notebook[];
  readonly #byId = new Map<string, Notebook>();
  readonly #children = new Map<string, Notebook[]>();

  constructor(notebooks: Iterable<Notebook>) {
    for (const notebook of notebooks) this.#byId.set(notebook.id, notebook);
    this.all = [...this.#byId.values()];
    for (const notebook of this.all) {
      const siblings = this.#children.get(notebook.parent_id);
      if (siblings) siblings.push(notebook);
      else this.#children.set(notebook.parent_id, [notebook]);
    }
  }

  get(id: string): Notebook | undefined {
    return this.#byId.get(id);
  }

  outsideTrash(): Notebooks {
    return new Notebooks(this.all.filter((notebook) => !notebook.deleted_time));
  }

  /** These notebooks and all below them, parents first. */
  withDescendants(...ids: string[]): Notebook[] {
    const found = new Set(ids.flatMap((id) => this.get(id) ?? []));
    for (const notebook of found) for (const child of this.#children.get(notebook.id) ?? []) found.add(child);
    return [...found];
  }

  /** The notebook, then its parent, and so on upwards. */
  withAncestors(id: string): Notebook[] {
    const line = new Set<Notebook>();
    for (let at = this.get(id); at && !line.has(at); at = this.get(at.parent_id)) line.add(at);
    return [...line];
  }

  isInCycle(id: string): boolean {
    return this.withAncestors(id).at(-1)?.parent_id === id;
  }

  pathOf(id: string): string {
    return this.withAncestors(id)
      .map((notebook) => notebook.title)
      .reverse()
      .join('/');
  }

  /**
   * The notebooks that an id or a path such as `Work/Projects` can mean. A path from the top wins over one that
   * starts lower down, and exact spelling over another letter case.
   */
  matching(reference: string): Notebook[] {
    const withId = this.get(reference.trim().toLowerCase());
    if (withId) return [withId];
    // Titles may hold slashes, so whole paths are compared and never split into titles.
    const wanted = tidy(reference);
    if (wanted === '') return [];
    const paths = this.#paths();
    const fromTop = reference.trimStart().startsWith('/');
    const tests: ((path: string) => boolean)[] = [
      (path) => path === wanted,
      (path) => path.toLowerCase() === wanted.toLowerCase(),
      (path) => !fromTop && path.endsWith(`/${wanted}`),
      (path) => !fromTop && path.toLowerCase().endsWith(`/${wanted.toLowerCase()}`),
    ];
    for (const fits of tests) {
      const found = this.all.filter((notebook) => fits(paths.get(notebook.id) ?? ''));
      if (found.length > 0) return found;
    }
    return [];
  }

  /** Each notebook once, siblings by title. A stray, or one member of a cycle, stands at the top level. */
  tree(): NotebookNode[] {
    const nodes = new Map<string, NotebookNode>();
    const top: NotebookNode[] = [];
    for (const { id, title, parent_id } of this.#parentsFirst()) {
      const node = { id, title, children: [] };
      (nodes.get(parent_id)?.children ?? top).push(node);
      nodes.set(id, node);
    }
    for (const siblings of [top, ...[...nodes.values()].map((node) => node.children)]) {
      siblings.sort((a, b) => byTitle.compare(a.title, b.title));
    }
    return top;
  }

  #paths(): Map<string, string> {
    const paths = new Map<string, string>();
    for (const { id, title, parent_id } of this.#parentsFirst()) {
      const above = paths.get(parent_id);
      paths.set(id, above === undefined ? tidy(title) : `${above}/${tidy(title)}`);
    }
    return paths;
  }

  #parentsFirst(): Set<Notebook> {
    const ordered = new Set<Notebook>();
    for (const notebook of this.all) {
      if (ordered.has(notebook)) continue;
      const highest = this.withAncestors(notebook.id).at(-1) ?? notebook;
      for (const member of this.withDescendants(highest.id)) ordered.add(member);
    }
    return ordered;
  }
}

function tidy(path: string): string {
  return path
    .normalize()
    .split('/')
    .map((part) => part.trim())
    .filter((part) => part !== '')
    .join('/');
}
