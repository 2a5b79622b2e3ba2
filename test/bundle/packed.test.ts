import { expect, it } from 'vitest';
import { bundleServer } from '../../generator/package/bundle.js';
import { run, sources } from './sources.js';

it("packs each server's own worker, although an earlier server had one of that name", async () => {
  const packedWith = async (word) => {
    const dir = sources({
      'main.ts': "import program from './job.ts?bundled'; console.log(program);",
      'job.ts': "import { word } from './word.js'; console.log(word);",
      'word.ts': `export const word = '${word}';`,
    });
    await bundleServer(dir, dir);
    return run(dir);
  };
  const first = await packedWith('first');
  expect(first).toContain('"first"');
  expect(await packedWith('first')).toBe(first);
  expect(await packedWith('second')).toContain('"second"');
});
