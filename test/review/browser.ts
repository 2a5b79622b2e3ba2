// A host for the review view, in the Chromium that is on the PATH or in CHROMIUM.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getToolUiResourceUri } from '@modelcontextprotocol/ext-apps/app-bridge';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import type { Session } from '../support/client.js';
import { servePages } from '../support/loopback.js';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** A frame in a process of its own ignores the page's scale, and its picture is blurred. */
const SHARP_FRAMES = '--disable-site-isolation-trials';

export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? candidates.find((file) => existsSync(file));
}

export async function startBrowser() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('host-page.ts', import.meta.url))],
    bundle: true,
    write: false,
  });
  const site = await servePages({
    '/': '<style>body{margin:0}iframe{display:block;width:100%;border:0}</style><body><script src="/host.js"></script>',
    '/host.js': { type: 'text/javascript; charset=utf-8', body: outputFiles[0].text },
  });
  const browser = await chromium.launch({ executablePath: findChromium(), args: [...QUIET, SHARP_FRAMES] });

  /** Shows a result as a host would. Without one, the model makes the call first. */
  async function show(session: Session, tool: string, args = {}, options = {}) {
    const { theme = 'light', width = 680, scale = 1, takesContext = true } = options;
    const result = options.result ?? (await session.call(tool, args, { timeout: 600_000 }));
    const uri = getToolUiResourceUri(session.tools.find(({ name }) => name === tool));
    const [{ text: html }] = (await session.client.readResource({ uri })).contents;
    const page = await browser.newPage({
      viewport: { width, height: 900 },
      deviceScaleFactor: scale,
      locale: 'en-GB',
      timezoneId: 'UTC',
    });
    const told = { message: [], context: [] };
    const [requests, errors, replies] = [[], [], []];
    await page.exposeFunction('callTool', async ({ name, arguments: given }) => {
      if (!session.tools.some((listed) => listed.name === name)) throw new Error(`${name} is not listed`);
      replies.push(await session.call(name, given));
      return replies.at(-1);
    });
    await page.exposeFunction('tellModel', (way, content) => {
      told[way].push(content.map(({ text }) => text).join('\n'));
      return {};
    });
    await page.goto(site.url);
    page.on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => errors.push(error.message));
    await page.evaluate((given) => window.mount(given), { html, args, result, theme, takesContext });
    const view = page.frameLocator('iframe');
    await view.locator('h1, .note').first().waitFor();
    return {
      ...{ page, view, result, told, requests, errors, replies },
      text: () => view.locator('main').innerText(),
      press: (name: string) => view.getByRole('button', { name, exact: true }).click(),
      /** Waits for the word in the view's corner. */
      reaches: (state: string) =>
        view.locator('.state').getByText(state, { exact: true }).waitFor({ timeout: 100_000 }),
      async picture(path: string) {
        const height = await view
          .locator('main')
          .evaluate((main) => Math.ceil(main.getBoundingClientRect().height));
        await page.waitForFunction(
          (wanted) => document.querySelector('iframe').offsetHeight === wanted,
          height,
        );
        await page.locator('iframe').screenshot({ path });
      },
    };
  }

  return { show, pages: site, close: () => browser.close().finally(site.close) };
}
