import { afterAll, beforeAll } from 'vitest';
import { quirks } from '../joplin/quirks.js';
import { type JoplinApp, startJoplin } from './joplin-app.js';

let app: JoplinApp;
beforeAll(async () => {
  app = await startJoplin();
}, 1_800_000);
afterAll(() => app?.close());

quirks(() => app);
