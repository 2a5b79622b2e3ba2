import { afterAll, afterEach, beforeAll, beforeEach, describe } from 'vitest';
import { servePages } from '../../support/loopback.js';
import { type Account, type App, openApp } from '../app.js';
import { pages } from '../pages.js';
import { type Server, startServer } from '../server.js';
import { bulkScenarios } from './bulk.js';
import { collectionScenarios } from './collections.js';
import { contentScenarios } from './content.js';
import { feedScenarios } from './feeds.js';
import { documentScenarios } from './files.js';
import { jobScenarios } from './jobs.js';
import { linkScenarios } from './links.js';
import { memberScenarios } from './members.js';
import { menuScenarios } from './menu.js';
import { quirkScenarios } from './quirks.js';
import { searchScenarios } from './search.js';
import { tagScenarios } from './tags.js';
import { undoScenarios } from './undo.js';

declare module 'vitest' {
  interface TestContext {
    app: App;
    server: Server;
  }
}

export interface Target extends Account {
  /** A second account's token. */
  memberToken?: string | undefined;
}

/** Every scenario, for the stand-in and for a real Linkwarden alike. */
export async function linkwardenScenarios(target: Target): Promise<void> {
  const site = await servePages(pages);
  let server: Server;
  beforeAll(async () => {
    server = await startServer(target);
  });
  afterAll(() => Promise.all([server.close(), site.close()]));
  beforeEach(async (context) => {
    server.questions.length = 0;
    Object.assign(context, { server, app: await openApp(target, site.url) });
  });
  afterEach(({ app }) => app.close());

  describe("Linkwarden's own API", quirkScenarios);
  describe('links', linkScenarios);
  describe('search', searchScenarios);
  describe('preserved copies', contentScenarios);
  describe('documents and pictures', documentScenarios);
  describe('collections', collectionScenarios);
  describe('tags', tagScenarios);
  describe('feeds', feedScenarios);
  describe('bulk changes', bulkScenarios);
  describe('resources and prompts', menuScenarios);
  describe('undo', undoScenarios);
  describe('a member of a shared collection', () => memberScenarios(target, site.url));
  describe('whole jobs', jobScenarios);
}
