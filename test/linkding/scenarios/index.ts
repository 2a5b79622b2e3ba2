import { afterAll, afterEach, beforeAll, beforeEach, describe } from 'vitest';
import { type App, openApp, type Target } from '../app.js';
import { type Server, startServer } from '../server.js';
import { assetScenarios } from './assets.js';
import { bookmarkScenarios } from './bookmarks.js';
import { bulkScenarios } from './bulk.js';
import { bundleScenarios } from './bundles.js';
import { documentScenarios } from './files.js';
import { jobScenarios, PATIENCE_MS } from './jobs.js';
import { listScenarios } from './lists.js';
import { menuScenarios } from './menu.js';
import { doctorScenario, olderScenarios } from './older.js';
import { quirkScenarios } from './quirks.js';
import { requestScenarios } from './requests.js';
import { savingScenarios } from './saving.js';
import { searchScenarios } from './searches.js';
import { tagScenarios } from './tags.js';
import { undoScenarios } from './undo.js';

declare module 'vitest' {
  interface TestContext {
    app: App;
    /** Its client approves every question. */
    server: Server;
  }
}

function setUp(target: Target): void {
  let server: Server;
  beforeAll(async () => {
    server = await startServer(target, { dialog: () => true });
  });
  afterAll(() => server.close());
  beforeEach(async (context) => {
    server.questions.length = 0;
    Object.assign(context, { server, app: await openApp(target) });
  });
  afterEach(({ app }) => app.close(), PATIENCE_MS);
}

/** What must hold on a Linkding before 1.46, which the other scenarios need. */
export function olderLinkdingScenarios(target: Target, minor: number): void {
  setUp(target);
  describe(`Linkding 1.${minor}`, () => olderScenarios(target, minor));
}

/** Every scenario, for the stand-in and for a real Linkding alike. */
export function linkdingScenarios(target: Target): void {
  setUp(target);
  describe("Linkding's own API", quirkScenarios);
  describe('the version', () => doctorScenario(target));
  describe('bookmarks', bookmarkScenarios);
  describe('lists', listScenarios);
  describe('searches', searchScenarios);
  describe('saving', savingScenarios);
  describe('requests', { timeout: PATIENCE_MS }, () => requestScenarios(target));
  describe('tags', tagScenarios);
  describe('bundles', bundleScenarios);
  describe('assets', assetScenarios);
  describe('documents and pictures', documentScenarios);
  describe('bulk changes', bulkScenarios);
  describe('resources and prompts', () => menuScenarios(target));
  describe('undo', undoScenarios);
  describe('whole jobs', { timeout: PATIENCE_MS }, jobScenarios);
}
