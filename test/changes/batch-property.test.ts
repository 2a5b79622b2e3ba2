import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fieldsOf } from '../every-app/apps.js';
import { textOf } from '../support/client.js';
import { LIBRARIES } from './libraries.js';
import { stage } from './stage.js';

const SEED = Number(process.env.SEED ?? 20_261_226);
const RUNS = Number(process.env.RUNS ?? 60);

it.for(Object.keys(LIBRARIES))(
  'a random batch on %s ends as its calls would one by one or sends nothing, and its undo restores the start',
  { timeout: 2000 * RUNS },
  async (name, { onTestFinished, annotate }) => {
    const scene = await stage(name, onTestFinished);
    const session = await scene.start();
    const { calls: makers, examples = [] } = LIBRARIES[name];
    const call = fc
      .tuple(fc.nat(makers.length - 1), fc.nat(11), fc.nat(11))
      .map(([maker, a, b]) => makers[maker](a, b));
    const tally = { sent: 0, wrong: 0, unforeseen: 0 };

    const holds = async (calls) => {
      await scene.reset();
      const errors = [];
      for (const [tool, args] of calls) errors.push((await session.write(tool, args)).isError);
      const oneByOne = scene.contents();

      await scene.reset();
      const start = scene.contents(true);
      session.questions.length = 0;
      const result = await session.batch(calls);
      if (result.isError && /batch is refused/.test(textOf(result))) {
        expect(scene.writes()).toEqual([]);
        const isUnforeseen = /second batch/.test(textOf(result));
        expect(isUnforeseen || errors.includes(true), textOf(result)).toBe(true);
        tally[isUnforeseen ? 'unforeseen' : 'wrong']++;
        return;
      }
      expect(scene.contents(), textOf(result)).toEqual(oneByOne);
      expect(session.questions.length).toBeLessThanOrEqual(1);
      if (result.isError || scene.writes().length === 0) return;
      tally.sent++;
      const undone = await session.undo({ change_id: fieldsOf(result).change_id });
      expect(scene.contents(true), JSON.stringify(undone)).toEqual(start);
      expect(undone.complete, JSON.stringify(undone)).toBe(true);
      expect(session.questions.at(-1) ?? '', 'nothing was left out').not.toMatch(/^Undo.*leaves out/s);
    };
    await fc.assert(fc.asyncProperty(fc.array(call, { minLength: 2, maxLength: 6 }), holds), {
      seed: SEED,
      numRuns: RUNS,
      includeErrorInReport: true,
      examples: examples.map((calls) => [calls]),
    });

    await annotate(JSON.stringify(tally));
    // Refusing everything would pass the property too.
    expect(tally.sent).toBeGreaterThan(RUNS / 2);
    expect(tally.unforeseen).toBeLessThan(RUNS / 5);
  },
);
