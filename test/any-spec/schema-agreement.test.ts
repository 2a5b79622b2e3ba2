import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as z from 'zod';
import { zodExpression } from '../../generator/emit/zod.js';
import * as check from '../../templates/runtime/schema-checks.js';
import { describeSpec } from '../support/generated.js';
import { strictValidator, valuesFor } from '../support/values.js';
import { anySchema, anyValue } from './arbitrary-schema.js';
import { body, object, specOf } from './support.js';

const SEED = Number(process.env.SEED ?? 7);
const COMPONENTS = ['A', 'B', 'C'];
const TOOLS = 60;
const VALUES = 40;

/** Runs the source that a tool's module would hold. */
function zodOf(schema, catalog, built = new Map()) {
  const named = (name) => {
    if (!built.has(name))
      built.set(
        name,
        z.lazy(() => zodOf(catalog.get(name), catalog, built)),
      );
    return built.get(name);
  };
  const source = zodExpression(schema, {
    schema: (name) => `named('${name}')`,
    check: (name) => `check.${name}`,
  });
  return new Function('z', 'check', 'named', `return ${source}`)(z, check, named);
}

it.each([0, 1].map((offset) => SEED + offset))(
  "each tool's JSON Schema and its zod schema accept the same values (seed %i)",
  async (seed) => {
    const written = fc.sample(anySchema(COMPONENTS), {
      seed,
      numRuns: TOOLS + COMPONENTS.length,
      unbiased: true,
    });
    const schemas = Object.fromEntries(COMPONENTS.map((name) => [name, object({ a: written.pop() })]));
    const operations = written.map((schema, index) => [`POST /${index}`, body(schema)]);
    const spec = specOf(Object.fromEntries(operations), { openapi: '3.1.0', components: { schemas } });
    const { model, remove } = await describeSpec(spec);
    remove();
    expect(model.tools.splice(-3).map(({ builtIn }) => builtIn)).toEqual([
      'batch',
      'run_read_script',
      'run_write_script',
    ]);
    expect(model.tools).toHaveLength(TOOLS);

    const ajv = strictValidator();
    const verdicts = { true: 0, false: 0 };
    for (const { listing, input } of model.tools) {
      const fitsJsonSchema = ajv.compile(listing.inputSchema);
      const zod = zodOf(input, model.catalogs.requests);
      const values = valuesFor(listing.inputSchema, { noise: 0.2, stray: anyValue });
      for (const value of fc.sample(values, { seed, numRuns: VALUES })) {
        const fits = fitsJsonSchema(value);
        verdicts[fits]++;
        if (zod.safeParse(value).success === fits) continue;
        expect.fail(
          `${JSON.stringify(listing.inputSchema)} ${fits ? 'accepts' : 'refuses'} ${JSON.stringify(value)}, but zod does not`,
        );
      }
    }
    // Agreement would mean little if nearly every value were refused, or nearly none.
    expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan((TOOLS * VALUES) / 5);
  },
);
