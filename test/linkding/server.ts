import { type ConnectOptions, connect } from '../support/client.js';
import type { Target } from './app.js';
import { serverEnv } from './calls.js';

export type Server = Awaited<ReturnType<typeof startServer>>;

/** The built server with writes allowed. Its helpers take tool names without the `linkding_` prefix. */
export async function startServer(target: Target, options: ConnectOptions = {}) {
  const session = await connect({
    server: 'linkding',
    ...options,
    env: { ...serverEnv(target), ...options.env },
  });
  const ok = (tool: string, args = {}) => session.ok(`linkding_${tool}`, args);
  const fails = (tool: string, args = {}) => session.fails(`linkding_${tool}`, args);
  const write = (tool: string, args = {}) => ok(tool, { ...args, confirm: true });
  return {
    ...session,
    ok,
    fails,
    write,
    /** The error of a confirmed write. */
    refuses: (tool: string, args = {}) => fails(tool, { ...args, confirm: true }),
    undo: ({ change_id }: { change_id: string }) => write('undo', { change_id }),
  };
}
