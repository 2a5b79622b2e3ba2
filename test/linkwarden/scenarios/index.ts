import { afterAll, afterEach, beforeAll, beforeEach, describe } from 'vitest';
import { type Listening, servePages } from '../../support/loopback.js';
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
import { pathScenarios } from './paths.js';
import { quirkScenarios } from './quirks.js';
import { scaleScenarios } from './scale.js';
import { searchScenarios } from './search.js';
import { selectionScenarios } from './selection.js';
import { tagScenarios } from './tags.js';
import { undoScenarios } from './undo.js';
import { versionScenarios } from './versions.js';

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

/** Gives each test of the suite its `app` and `server`. */
async function setUp(target: Target): Promise<Listening> {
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
  return site;
}

/** Those that run on other code where the app is older than 2.14. */
export async function olderAppScenarios(target: Target): Promise<void> {
  await setUp(target);
  describe('tags', tagScenarios);
  describe('bulk changes', bulkScenarios);
  describe('undo', undoScenarios);
  describe("the app's version", () => versionScenarios(target));
}

/** Every scenario, for the stand-in and for a real Linkwarden alike. */
export async function linkwardenScenarios(target: Target): Promise<void> {
  const site = await setUp(target);
  describe("Linkwarden's own API", quirkScenarios);
  describe('links', linkScenarios);
  describe('search', searchScenarios);
  describe('one query in a list and in a bulk change', selectionScenarios);
  describe('preserved copies', contentScenarios);
  describe('documents and pictures', documentScenarios);
  describe('collections', collectionScenarios);
  describe('paths of collections', pathScenarios);
  describe('tags', tagScenarios);
  describe('feeds', feedScenarios);
  describe('bulk changes', bulkScenarios);
  describe('resources and prompts', menuScenarios);
  describe('undo', undoScenarios);
  describe('a member of a shared collection', () => memberScenarios(target, site.url));
  describe('a large library', () => scaleScenarios(target));
  describe("the app's version", () => versionScenarios(target));
  describe('whole jobs', jobScenarios);
}
