import type { Current } from '../runtime/operation.js';
import { buildFrom, type ValueSource } from '../runtime/paths.js';

/** `sources` says where each value of the read comes from in the write. */
export function currentFrom(
  operation: string,
  sources: Record<string, ValueSource>,
  options?: Pick<Current, 'optional' | 'bestEffort'>,
): Current {
  return { operation, ...options, request: (write) => buildFrom(write, sources) };
}
