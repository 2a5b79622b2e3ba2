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

/** Runs a read script, and holds its result to `most` bytes, or else to the answer's own plus 10%. */
export async function oneRead(session, annotate, tool: string, code: string, most?: number) {
  const started = performance.now();
  const result = await session.call(tool, { code }, { timeout: 900_000 });
  expect(result.isError, textOf(result)).toBeFalsy();
  const answer = result.structuredContent.result;
  const [bytes, own] = [textOf(result), JSON.stringify(answer)].map((text) => Buffer.byteLength(text));
  await annotate(
    `${tool}: ${bytes} bytes of result for an answer of ${own}, ${((performance.now() - started) / 1000).toFixed(1)} s`,
  );
  expect(bytes).toBeLessThanOrEqual(most ?? own * 1.1);
  return answer;
}
