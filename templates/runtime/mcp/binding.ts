import { Server } from '@modelcontextprotocol/server';
import type { Engine } from '../contract.js';
import { programName } from '../program-name.js';
import { ChangeFeed } from './feed.js';
import { serveMenu } from './menu.js';
import { type Reach, serveResources, serveSubscriptions } from './resources.js';
import { serveTools } from './tools.js';
import { VIEW_CAPABILITY } from './view.js';

const MEBIBYTE = 1024 * 1024;

/** Puts one engine behind any number of protocol servers: one per connection, session or request. */
export class Binding {
  readonly engine: Engine;
  readonly feed: ChangeFeed | undefined;
  readonly #running = new Set<Promise<unknown>>();
  #drained: Promise<void> | undefined;

  constructor(engine: Engine) {
    this.engine = engine;
    this.feed = ChangeFeed.of(engine);
  }

  /** Room for the largest attachment as base64, with the rest of its call. */
  get maxMessageBytes(): number {
    return Math.max(4 * MEBIBYTE, Math.ceil((this.engine.settings.maxAttachmentBytes * 4) / 3) + MEBIBYTE);
  }

  createServer(era: 'legacy' | 'modern', reach: Reach = { reachable: true }): Server {
    const { api, instructions, resources = [] } = this.engine.info;
    const capabilities = {
      tools: {},
      prompts: {},
      resources: { subscribe: !!this.feed },
      ...(this.engine.menu && { completions: {} }),
      ...(this.engine.hasView && VIEW_CAPABILITY),
    };
    const server = new Server(
      { name: programName(api), title: api.title, version: api.version },
      { instructions, capabilities },
    );
    serveTools(server, this.engine, this.#running);
    serveMenu(server, this.engine);
    serveResources(server, this.engine, resources);
    if (this.feed && era === 'legacy') serveSubscriptions(server, this.feed, reach);
    return server;
  }

  /** Closes the engine, and resolves once the calls in flight have handed their results to the transport. */
  drain(): Promise<void> {
    this.#drained ??= (async () => {
      this.feed?.stop();
      await this.engine.close();
      await Promise.allSettled(this.#running);
      await new Promise((resolve) => setImmediate(resolve));
    })();
    return this.#drained;
  }
}
