import type { Current } from '../runtime/operation.js';
import { buildFrom, type ValueSource } from '../runtime/paths.js';

/** `sources` says where each value of the read comes from in the write. */
export function currentFrom(operation: string, sources: Record<string, ValueSource>): Current {
  return { operation, request: (write) => buildFrom(write, sources) };
}
