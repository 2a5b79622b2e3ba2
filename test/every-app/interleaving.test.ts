import { request as forward } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { listen } from '../support/loopback.js';
import { APPS, fieldsOf, open, seedRecord } from './apps.js';

/** Each action sets some of a record's two fields, or undoes the latest change. */
const actions = fc.array(fc.constantFrom([0], [1], [0, 1], 'undo', 'undo'), { minLength: 3, maxLength: 6 });

function* orders(list) {
  if (list.length === 0) yield [];
  for (const [index, first] of list.entries()) {
    for (const rest of orders(list.toSpliced(index, 1))) yield [first, ...rest];
  }
}

/** Plays the calls one at a time. Undefined when an undo would have taken back another change than it reported. */
function serialOutcome(start, history, calls) {
  let values = start;
  const changes = [...history];
  for (const { sets, changeId, undid } of calls) {
    if (sets) {
      changes.push({ changeId, before: values });
      values = values.map((value, field) => sets[field] ?? value);
    } else {
      const latest = changes.pop();
      if (latest?.changeId !== undid) return undefined;
      values = latest?.before ?? values;
    }
  }
  return values;
}

describe.each(APPS)('parallel edits and undos on $name', (app) => {
  it('end as some serial order would', async () => {
    const standIn = await app.startStandIn({ checkSpec: false });
    const delays = fc.sample(fc.nat(12), { seed: 5, numRuns: 997 });
    let count = 0;
    const delay = () => sleep(delays[count++ % delays.length]);
    const jitter = await listen(async (request, response) => {
      await delay();
      const relay = async (reply) => {
        await delay();
        reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      };
      request.pipe(
        forward(
          new URL(request.url, standIn.url),
          { method: request.method, headers: request.headers },
          relay,
        ),
      );
    });
    const session = await open(app, standIn, { [`${app.prefix}_URL`]: jitter.url });

    for (const [round, plan] of fc.sample(actions, { seed: 4, numRuns: 20 }).entries()) {
      const record = await seedRecord(app, standIn);
      // One earlier change for each undo, so that none reaches back into another round.
      const history = [];
      for (const [index, action] of plan.entries()) {
        if (action !== 'undo') continue;
        const before = await record.read(session);
        history.push({
          before,
          changeId: fieldsOf(await record.edit(session, `earlier ${round}.${index}`)).change_id,
        });
      }
      const start = await record.read(session);
      const calls = await Promise.all(
        plan.map(async (action, index) => {
          await delay();
          if (action === 'undo') {
            const undone = fieldsOf(await session.call(app.undo, app.consent));
            expect(undone.complete, JSON.stringify(undone)).toBe(true);
            return undone;
          }
          const sets = [0, 1].map((field) =>
            action.includes(field) ? `text ${round}.${index}.${field}` : undefined,
          );
          return { sets, changeId: fieldsOf(await record.edit(session, ...sets)).change_id };
        }),
      );
      const possible = [...orders(calls)].map((order) => serialOutcome(start, history, order));
      expect(possible, JSON.stringify(calls)).toContainEqual(await record.read(session));
    }
    await Promise.all([session.close(), jitter.close(), standIn.close()]);
  });
});
