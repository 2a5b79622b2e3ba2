import { expect, onTestFinished } from 'vitest';
import type { ConnectOptions } from '../support/client.js';
import { startServer } from './server.js';
import { type StandInOptions, startStandIn } from './stand-in/index.js';

/** A stand-in and a server of their own, for one test. */
export async function rig(options: ConnectOptions & StandInOptions = {}) {
  const standIn = await startStandIn(options);
  const server = await startServer(standIn, options);
  onTestFinished(async () => {
    await server.close();
    await standIn.close();
    expect(standIn.problems).toEqual([]);
  });
  const { state, requests } = standIn;
  const url = (path: string) => `${standIn.url}/pages/${path}`;
  return {
    standIn,
    server,
    state,
    requests,
    url,
    save: (fields = {}) => state.addBookmark({ url: url(`${state.bookmarks.size}`), ...fields }),
    writes: () => requests.filter(({ method }) => method !== 'GET'),
  };
}
