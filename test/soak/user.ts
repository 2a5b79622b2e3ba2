import assert from 'node:assert/strict';
import type { StandIn } from '../joplin/stand-in/index.js';
import { exchange, INITIALIZE } from '../serving/wire.js';
import { connect, type Era } from '../support/client.js';
import type { HttpServer } from '../support/process.js';

export const CALLS_PER_TURN = 10;

/** One client with a notebook of its own. It gives the function that makes its next ten calls. */
export async function startUser(era: Era, http: HttpServer, { state }: StandIn, sharedNote: string) {
  const parent_id = state.insert('folder', { title: crypto.randomUUID() }).id;
  const note_id = state.insert('note', { title: 'Soup', body: 'Leeks. '.repeat(300), parent_id }).id;
  const uri = `joplin-note://${note_id}`;
  let walkAway = new AbortController();
  const dialog = () => {
    walkAway.abort();
    return new Promise<boolean>(() => undefined);
  };
  const { client, ok, call, questions, close } = await connect({ era, http, dialog });

  async function leaveUnanswered() {
    const args = { note_id };
    if (era === '2026') {
      const asked = await client.callTool(
        { name: 'notes_delete', arguments: args },
        { allowInputRequired: true },
      );
      return assert.ok(asked.requestState);
    }
    walkAway = new AbortController();
    await assert.rejects(call('notes_delete', args, { signal: walkAway.signal }));
    assert.equal(questions.splice(0).length, 1);
  }

  let stopListening = async () => undefined;
  async function listenAgain() {
    await stopListening();
    if (era === '2026') {
      const subscription = await client.listen({ resourceSubscriptions: [uri] });
      stopListening = () => subscription.close();
    } else {
      await client.subscribeResource({ uri });
      stopListening = () => client.unsubscribeResource({ uri });
    }
  }

  async function turn() {
    const title = crypto.randomUUID();
    await listenAgain();
    await ok('notes_update', { note_id, title });
    assert.equal((await ok('notes_get', { note_id })).title, title);
    assert.equal((await ok('notes_list', { parent_id })).items.length, 1);
    await leaveUnanswered();
    await ok('notes_update', { note_id: sharedNote, title });
    await ok('notes_get', { note_id: sharedNote });
    assert.deepEqual((await ok('search', { query: title.replaceAll('-', 'x') })).items, []);
    assert.match((await client.readResource({ uri })).contents[0].text, /Leeks/);
    await leaveUnanswered();
    // A session that nobody ends, as a restarted client leaves behind.
    assert.equal((await exchange(http.url, http.headers, JSON.stringify(INITIALIZE))).status, 200);
  }
  return { turn, close };
}
