import type { Context } from '../../../generated/linkwarden/handlers.js';

/** With the u flag, a surrogate matches only when it stands alone. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

/** The app's database rejects these, and the app then answers 500, which leaves a write's outcome unknown. */
export function refuseUnstorable(value: unknown, context: Context, field = ''): void {
  if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value)) {
      refuseUnstorable(inner, context, Array.isArray(value) ? field : key);
    }
  }
  const found = typeof value === 'string' && UNSTORABLE.exec(value);
  if (!found) return;
  const what = found[0] === '\0' ? 'a NUL character' : 'half of a surrogate pair';
  throw context.refuse(
    `The text for ${field} has ${what}, ${JSON.stringify(found[0])}, which Linkwarden cannot take. Remove it.`,
  );
}
