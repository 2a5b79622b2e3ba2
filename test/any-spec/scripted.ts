import { onTestFinished } from 'vitest';
import { recorder } from '../upstream/mock.js';

/** For one test: an app that answers as `handler` says, and a client of the world's server that talks to it. */
export async function scripted(world, handler?, env = {}, options = {}) {
  const app = await recorder(handler);
  const session = await world.open({ APP_URL: app.url, ...env }, options);
  onTestFinished(session.close);
  return { ...session, url: app.url, seen: app.seen };
}
