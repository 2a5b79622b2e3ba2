import { createRequire } from 'node:module';
import path from 'node:path';

/** The package refers to itself by name, which holds from the sources and from the built CLI alike. */
const HOME = path.dirname(createRequire(import.meta.url).resolve('toolcast/package.json'));

/** A path inside toolcast's own install, such as `templates/runtime`. */
export function toolcastPath(...parts: string[]): string {
  return path.join(HOME, ...parts);
}
