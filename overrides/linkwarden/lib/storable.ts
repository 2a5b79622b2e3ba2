import type { Context } from '../../../generated/linkwarden/handlers.js';

/** The app's database rejects a NUL, and the app then answers 500, which leaves a write's outcome unknown. */
export function refuseUnstorable(value: unknown, context: Context, field = ''): void {
  if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value)) {
      refuseUnstorable(inner, context, Array.isArray(value) ? field : key);
    }
  }
  if (typeof value !== 'string' || !value.includes('\0')) return;
  throw context.refuse(
    `The text for ${field} has a NUL character, "\\u0000", which Linkwarden cannot take. Remove it.`,
  );
}
