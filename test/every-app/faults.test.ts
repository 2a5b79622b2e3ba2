import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { textOf } from '../support/client.js';
import { APPS, open, seedRecord } from './apps.js';
import { FAULTS, startFaultProxy } from './fault-proxy.js';

const SEED = 20_261_225;
/** After these, nothing shows whether the app applied a write. */
const LEAVES_OPEN = Object.keys(FAULTS).filter((fault) => fault !== '429');

/** Whether a result owns up to a failure, as an error or beside what did go through. */
function admitsFailure(result) {
  const { failures, warnings, omitted_reason } = result.structuredContent ?? {};
  return (
    result.isError === true ||
    omitted_reason === 'too_large' ||
    /The file has over/.test(textOf(result)) ||
    failures?.length > 0 ||
    /could not be read/.test(warnings?.join() ?? '')
  );
}

describe.each(APPS)('$name behind a failing proxy', (app) => {
  it.concurrent.each(Object.keys(FAULTS))(
    'takes every tool through %s',
    { timeout: 600_000 },
    async (fault) => {
      const standIn = await app.startStandIn({ checkSpec: false });
      const proxy = await startFaultProxy(standIn);
      const env = { [`${app.prefix}_URL`]: proxy.url };
      const session = await open(app, standIn, env);
      // Only a hang needs a short timeout, and on a busy machine that can hit any request.
      const faulty = fault.startsWith('hang')
        ? await open(app, standIn, { ...env, [`${app.prefix}_TIMEOUT_MS`]: '700' })
        : session;
      const record = await seedRecord(app, standIn);
      const dice = fc.sample(fc.nat(1000), { seed: SEED + Object.keys(FAULTS).indexOf(fault), numRuns: 200 });
      let edits = 0;
      const argsOf = async (name, client) => {
        if (name !== app.undo) return app.everyCall[name](standIn);
        proxy.arm();
        await record.edit(client, `edit ${edits++}`);
        return app.consent;
      };

      let strikes = 0;
      for (const name of [...Object.keys(app.everyCall), app.undo]) {
        const rehearsal = await argsOf(name, session);
        proxy.arm();
        const sound = await session.call(name, rehearsal);
        expect(admitsFailure(sound), `${name}, after the fault before it: ${textOf(sound)}`).toBe(false);
        const methods = proxy.state.seen.map(({ method }) => method);
        const writes = methods.filter((method) => method !== 'GET').length;
        // Reads before the first write decide it. Those after it only describe it.
        const counts = {
          read: writes > 0 ? methods.findIndex((method) => method !== 'GET') : methods.length,
          write: writes,
        };

        for (const kind of ['read', 'write'].filter((candidate) => counts[candidate] > 0)) {
          const args = await argsOf(name, faulty);
          proxy.arm(fault, kind, dice.pop() % counts[kind]);
          // The client itself rejects a result that does not fit the tool's output schema.
          const result = await faulty.call(name, args);
          const { seen, struck } = proxy.state;
          const about = `${name}, at ${struck?.method} ${struck?.path}: ${textOf(result)}`;
          expect(JSON.stringify(result) + faulty.stderr(), about).not.toContain(standIn.token);
          expect(textOf(result), about).not.toMatch(/<html|<form|\n\s+at |could not be completed/);
          expect(
            seen.filter(({ path }) => path.includes('/followed/')),
            about,
          ).toEqual([]);
          const sent = seen.filter(({ method }) => method !== 'GET').map(({ key }) => key);
          expect(sent, about).toEqual([...new Set(sent)]);
          // A version that cannot be read is taken for a recent one, and the call goes on.
          if (!struck || struck.path === '/api/v1/config') continue;
          strikes++;
          expect(admitsFailure(result), about).toBe(true);
          if (kind === 'write')
            expect(/Outcome unknown.*Check with \w+/.test(textOf(result)), about).toBe(
              LEAVES_OPEN.includes(fault),
            );
        }
      }
      proxy.arm();
      expect(await record.read(session)).toHaveLength(2);
      expect(strikes).toBeGreaterThan(Object.keys(app.everyCall).length);
      await Promise.all([session.close(), faulty.close(), proxy.close(), standIn.close()]);
    },
  );
});
