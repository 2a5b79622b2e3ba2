interface Visit {
  name: string;
  order: number;
  /** The earliest unfinished visit that this one can reach. */
  earliest: number;
  pending: string[];
}

/** Finds the names that lead back to themselves, visiting each once (Tarjan's algorithm, without recursion). */
export class CycleFinder {
  private readonly verdicts = new Map<string, boolean>();

  constructor(private readonly edgesOf: (name: string) => readonly string[]) {}

  isOnCycle(start: string): boolean {
    if (!this.verdicts.has(start)) this.explore(start);
    return this.verdicts.get(start) === true;
  }

  private explore(start: string): void {
    const orders = new Map<string, number>();
    const unfinished: string[] = [];
    const path: Visit[] = [];
    const enter = (name: string): void => {
      path.push({ name, order: orders.size, earliest: orders.size, pending: [...this.edgesOf(name)] });
      orders.set(name, orders.size);
      unfinished.push(name);
    };
    enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = visit.pending.pop();
      if (next !== undefined) {
        if (this.verdicts.has(next)) continue;
        const order = orders.get(next);
        if (order === undefined) enter(next);
        else visit.earliest = Math.min(visit.earliest, order);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.earliest = Math.min(parent.earliest, visit.earliest);
      if (visit.earliest < visit.order) continue;
      const component = unfinished.splice(unfinished.lastIndexOf(visit.name));
      const cyclic = component.length > 1 || this.edgesOf(visit.name).includes(visit.name);
      for (const name of component) this.verdicts.set(name, cyclic);
    }
  }
}
