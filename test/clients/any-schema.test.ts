import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { anySchema, anyValue } from '../any-spec/arbitrary-schema.js';
import { body, object, served, specOf } from '../any-spec/support.js';
import { refusalsOf } from '../support/client-rules.js';
import { strictValidator, valuesFor } from '../support/values.js';

const SEED = Number(process.env.SEED ?? 11);
const COMPONENTS = ['A', 'B', 'C'];
const TOOLS = 70;
const VALUES = 15;

const written = fc.sample(anySchema(COMPONENTS), {
  seed: SEED,
  numRuns: TOOLS + COMPONENTS.length,
  unbiased: true,
});
const schemas = Object.fromEntries(COMPONENTS.map((name) => [name, object({ a: written.pop() })]));
const operations = written.map((value, index) => [`POST /${index}`, body(object({ value }, ['value']))]);
const world = served(specOf(Object.fromEntries(operations), { openapi: '3.1.0', components: { schemas } }));

/** The one kind of value that a listing may leave out, where its place is untyped. */
function hasDeepLists(value, lists = 0) {
  if (Array.isArray(value)) return lists === 2 || value.some((item) => hasDeepLists(item, lists + 1));
  return typeof value === 'object' && value !== null && Object.values(value).some((one) => hasDeepLists(one));
}

it('lists made-up schemas in a form that suits every client', () => {
  expect(world.session.tools).toHaveLength(TOOLS + 3);
  expect(world.session.tools.flatMap(refusalsOf)).toEqual([]);
});

it('never forbids a value that the server sends on', async () => {
  const ajv = strictValidator();
  const seen = { sent: 0, forbidden: 0, refusedThoughListed: 0 };
  for (const { listing } of world.server.model.tools.slice(0, TOOLS)) {
    const { inputSchema } = world.tool(listing.name);
    const isListed = ajv.compile(inputSchema);
    const values = valuesFor(listing.inputSchema, { noise: 0.15, stray: anyValue });
    for (const made of fc.sample(values, { seed: SEED, numRuns: VALUES })) {
      const args = { value: made?.value ?? null };
      world.app.seen.length = 0;
      await world.session.call(listing.name, args);
      const [request] = world.app.seen;
      // A value that the server first had to convert, such as "1" to 1, was not accepted as it stood.
      const isSent = request !== undefined && isDeepStrictEqual(JSON.parse(request.text), args);
      if (isSent && !hasDeepLists(args) && !isListed(args))
        expect.fail(`${JSON.stringify(inputSchema)} forbids ${JSON.stringify(args)}`);
      if (isSent) seen.sent++;
      else if (!isListed(args)) seen.forbidden++;
      else if (!request) seen.refusedThoughListed++;
    }
  }
  // A listing that admitted everything would pass too, and so would a server that checked only the listing.
  expect(Math.min(seen.sent, seen.forbidden)).toBeGreaterThan((TOOLS * VALUES) / 10);
  expect(seen.refusedThoughListed).toBeGreaterThan(10);
});
