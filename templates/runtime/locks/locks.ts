/** The key that conflicts with every other. */
export const ALL = '*';

interface Claim {
  keys: ReadonlySet<string>;
  grant: (() => void) | undefined;
}

export function conflict(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  if (a.has(ALL) || b.has(ALL)) return true;
  const [small, large] = a.size < b.size ? [a, b] : [b, a];
  return [...small].some((key) => large.has(key));
}

/** Grants sets of keys whole and in order of arrival, so that nothing deadlocks or starves. */
export class Locks {
  readonly #claims: Claim[] = [];

  /** Resolves to the function that releases the keys. */
  acquire(keys: ReadonlySet<string>, signal?: AbortSignal): Promise<() => void> {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const release = (): void => {
        const index = this.#claims.indexOf(claim);
        if (index !== -1) this.#claims.splice(index, 1);
        this.#grant();
      };
      const giveUp = (): void => {
        release();
        reject(signal?.reason);
      };
      const claim: Claim = {
        keys,
        grant: () => {
          signal?.removeEventListener('abort', giveUp);
          resolve(release);
        },
      };
      signal?.addEventListener('abort', giveUp, { once: true });
      this.#claims.push(claim);
      this.#grant();
    });
  }

  #grant(): void {
    for (const [index, claim] of this.#claims.entries()) {
      if (!claim.grant) continue;
      if (this.#claims.findIndex((other) => other === claim || conflict(other.keys, claim.keys)) < index)
        continue;
      claim.grant();
      claim.grant = undefined;
    }
  }
}
