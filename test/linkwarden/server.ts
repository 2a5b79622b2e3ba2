import { type ConnectOptions, connect } from '../support/client.js';
import type { Account } from './app.js';
import { serverEnv } from './calls.js';

export type Server = Awaited<ReturnType<typeof startServer>>;

/** The built server, with a client that approves every question unless told otherwise. */
export async function startServer(account: Account, options: ConnectOptions = {}) {
  const env = { ...serverEnv(account), ...options.env };
  const session = await connect({ server: 'linkwarden', dialog: () => true, ...options, env });
  return { ...session, undo: ({ change_id }: { change_id: string }) => session.ok('undo', { change_id }) };
}
