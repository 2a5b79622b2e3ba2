import { ToolError } from '../runtime/errors.js';
import type { Guard } from '../runtime/operation.js';
import { valueAt } from '../runtime/paths.js';
import { resolveHost, urlProblem } from './url-safety.js';

/** Refuses a URL that would make the app fetch from its own machine or a metadata service. */
export function fetchedUrl({ paths, schemes }: { paths: string[]; schemes?: string[] }): Guard {
  return async ({ request }, { allowLoopbackUrls }) => {
    const urls = paths.map((path) => valueAt(request, path)).flat(Number.POSITIVE_INFINITY);
    for (const url of urls) {
      // An empty value clears the field, and nothing is fetched.
      if (typeof url !== 'string' || url === '') continue;
      const problem = await urlProblem(url, {
        allowLoopback: allowLoopbackUrls,
        resolve: resolveHost,
        schemes,
      });
      if (problem !== undefined) throw new ToolError('invalid-input', problem);
    }
  };
}
