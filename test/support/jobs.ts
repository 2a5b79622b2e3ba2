import { expect } from 'vitest';
import { textOf } from './client.js';

/** Makes one call, and holds it to one dialog and 2 kB of result. `--reporter=verbose` shows the figures. */
export async function oneCall(session, annotate, tool: string, args: object) {
  session.questions.length = 0;
  const started = performance.now();
  const result = await session.call(tool, args, { timeout: 900_000 });
  const [bytes, seconds] = [
    Buffer.byteLength(textOf(result)),
    ((performance.now() - started) / 1000).toFixed(1),
  ];
  await annotate(
    `${tool}: ${bytes} bytes of result, ${Buffer.byteLength(session.questions.join())} of question, ${seconds} s`,
  );
  expect(result.isError, textOf(result)).toBeFalsy();
  expect(session.questions).toHaveLength(1);
  expect(bytes, textOf(result)).toBeLessThanOrEqual(2000);
  return { ...result.structuredContent, ...result.structuredContent.result };
}
