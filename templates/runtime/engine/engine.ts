import type { Pipeline } from '../call/pipeline.js';
import type {
  AppVersion,
  Caller,
  Dialog,
  Engine,
  FeedBatch,
  JsonObject,
  ResourceContent,
  ServerInfo,
  Settings,
  ToolListing,
  ToolResult,
} from '../contract.js';
import { messageOf, ToolError } from '../errors.js';
import { programName } from '../program-name.js';
import { connectionOf, secretText, withOwnToken } from '../settings.js';
import type { MenuSource, ServerDefinition } from '../tool.js';
import { Upstream } from '../upstream/upstream.js';
import type { ToolSearch } from './search.js';
import { searchListings } from './search-listings.js';
import { withoutSetHeaders } from './set-headers.js';
import { toolsWithView, VIEW_TOOLS, withViewListings } from './view-listings.js';
import { Visibility } from './visibility.js';

const MOST_TOOLS_LISTED = 80;
/** A server must not lose its plain list for the sake of these. */
const UNCOUNTED: unknown[] = ['batch', 'get_change', 'run_read_script', 'run_write_script'];

function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  return () => {
    loaded ??= load();
    return loaded;
  };
}

/** Lists tools and hands calls to the pipeline, which stays unloaded until the first one. */
export class ServerEngine implements Engine {
  readonly info: ServerInfo;
  readonly settings: Settings;
  readonly pollFeed: Engine['pollFeed'];
  readonly menu: Engine['menu'];
  readonly #server: ServerDefinition;
  /** The person who has it to themselves. */
  readonly #subject: string | undefined;
  readonly #upstream: Upstream;
  readonly #visibility: Visibility;
  /** Empty unless the server is in search mode. */
  readonly #searchListings: ToolListing[];
  readonly #viewed: ReadonlySet<string>;
  readonly #running = new Set<Promise<unknown>>();
  readonly #closing = new AbortController();

  readonly #listings = once(async () => {
    const visible = (await this.#server.listings()).filter(({ name }) => this.#visibility.tools.has(name));
    return new Map(visible.map((listing) => [listing.name, this.#asSetUp(listing)]));
  });
  readonly #search = once<ToolSearch>(
    async () =>
      new (await import('./search.js')).ToolSearch(await this.#listings(), await this.#server.searchHints()),
  );
  readonly #pipeline = once<Pipeline>(async () => {
    const [{ Pipeline }, shared] = await Promise.all([import('../call/pipeline.js'), this.#server.shared()]);
    // A call goes by the full schema: the listed one does not say which value is a secret, or a constant.
    const listings = new Map(await this.#listings());
    for (const { name, inputSchema } of shared.inputs) {
      const listing = listings.get(name);
      if (listing) listings.set(name, this.#asSetUp({ ...listing, inputSchema }));
    }
    return new Pipeline(
      this.#server,
      shared,
      this.settings,
      this.#upstream,
      this.#visibility,
      listings,
      this.#subject,
    );
  });

  constructor(server: ServerDefinition, settings: Settings, person?: { subject: string | undefined }) {
    this.#server = server;
    this.#subject = person?.subject;
    this.settings = settings;
    this.#visibility = new Visibility(server, settings);
    const connection = { ...connectionOf(server.info, settings), maxReplyBytes: server.maxReplyBytes };
    this.#upstream = new Upstream(server.info.api, connection, person && "the user's own token");
    for (const spec of server.info.settings) this.#upstream.secrets.add(secretText(spec, settings));
    const { tools } = this.#visibility;
    const counted = [...tools].filter((name) => !UNCOUNTED.includes(server.tools[name]?.builtIn));
    const searching =
      settings.toolMode === 'auto' ? counted.length > MOST_TOOLS_LISTED : settings.toolMode === 'search';
    const hasWrites = [...tools].some((name) => server.tools[name]?.writes);
    this.#searchListings = searching ? searchListings(server.info.api.title, tools.size, hasWrites) : [];
    this.#viewed = toolsWithView(server, tools, this.#searchListings);
    const route = 'Find tools with search_tools, then run them with call_read_tool or call_write_tool.';
    this.info = searching
      ? { ...server.info, instructions: `${server.info.instructions}\n${route}` }
      : server.info;
    const { menu } = server;
    this.menu = menu && once(async () => (await menu())(this.#menuSource()));
    if (server.info.settings.some(({ key }) => key === 'eventsPollSeconds')) {
      this.pollFeed = (cursor, signal): Promise<FeedBatch> =>
        this.#run(async () => (await this.#pipeline()).pollFeed(cursor, signal));
    }
  }

  get isSearching(): boolean {
    return this.#searchListings.length > 0;
  }

  get hasView(): boolean {
    return this.#viewed.size > 0;
  }

  async listTools(withView = false): Promise<ToolListing[]> {
    const listings = await this.#plainListings();
    if (!withView || !this.hasView) return listings;
    // In search mode, a host would not know that a tool behind call_read_tool has a view.
    const unlisted = [...this.#viewed].filter((name) => !listings.some((listing) => listing.name === name));
    const all = unlisted.length > 0 ? await this.#listings() : undefined;
    return withViewListings([...listings, ...unlisted.flatMap((name) => all?.get(name) ?? [])], this.#viewed);
  }

  async #plainListings(): Promise<ToolListing[]> {
    if (!this.isSearching) return [...(await this.#listings()).values()];
    const scripts = (await this.#server.scriptListings()).filter(({ name }) =>
      this.#visibility.tools.has(name),
    );
    return [...this.#searchListings, ...scripts];
  }

  hasTool(name: string, withView = false): boolean {
    if (withView && this.hasView && VIEW_TOOLS.includes(name)) return true;
    return this.#visibility.tools.has(name) || this.#searchListings.some((listing) => listing.name === name);
  }

  async callTool(name: string, args: JsonObject, caller: Caller): Promise<ToolResult | Dialog> {
    try {
      return await this.#run(() => this.#route(name, args, caller));
    } catch (error) {
      const prefix = this.#server.errorPrefix && error instanceof ToolError ? `[${error.kind}] ` : '';
      return { content: [{ type: 'text', text: prefix + messageOf(error) }], isError: true };
    }
  }

  readResource(
    name: string,
    variables: Record<string, string>,
    signal: AbortSignal,
  ): Promise<ResourceContent> {
    return this.#run(async () => {
      const given = (await this.menu?.())?.withIds(name, variables) ?? variables;
      return (await this.#pipeline()).readResource(name, given, signal);
    });
  }

  actingAs(token: string, subject: string | undefined): Engine {
    return new ServerEngine(this.#server, withOwnToken(this.settings, token), { subject });
  }

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  probe(signal: AbortSignal, withoutToken = false): Promise<{ tokenChecked: boolean }> {
    return this.#run(async () => (await this.#pipeline()).probe(signal, withoutToken));
  }

  appVersion(signal: AbortSignal): Promise<AppVersion | undefined> {
    return this.#run(async () => (await this.#pipeline()).appVersion(signal));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    while (this.#running.size > 0) await Promise.allSettled(this.#running);
    await this.#upstream.close();
  }

  log(message: string): void {
    process.stderr.write(`${programName(this.info.api)}: ${this.#upstream.secrets.scrub(message)}\n`);
  }

  #menuSource(): MenuSource {
    return {
      isVisible: (tool) => this.#visibility.tools.has(tool),
      readTool: (...call) => this.#run(async () => (await this.#pipeline()).readTool(...call)),
      withContext: (signal, work) => this.#run(async () => work((await this.#pipeline()).context(signal))),
    };
  }

  #asSetUp(listing: ToolListing): ToolListing {
    return withoutSetHeaders(listing, this.#server, this.settings.headers);
  }

  async #route(name: string, args: JsonObject, caller: Caller): Promise<ToolResult | Dialog> {
    const searchListing = this.#searchListings.find((listing) => listing.name === name);
    const routed = searchListing ? (await this.#search()).route(searchListing, args) : { name, args };
    if ('content' in routed) return routed;
    return (await this.#pipeline()).call(routed.name, routed.args, {
      ...caller,
      view: this.#viewed.has(name) || VIEW_TOOLS.includes(name) ? caller.view : undefined,
      leaving: this.#closing.signal,
      outlast: (work) => {
        this.#running.add(work);
        void work.finally(() => this.#running.delete(work));
      },
    });
  }

  /** Whatever goes wrong leaves as a scrubbed ToolError. */
  async #run<T>(work: () => Promise<T>): Promise<T> {
    if (this.#closing.signal.aborted)
      throw new ToolError('upstream-unavailable', 'The server is stopping. Nothing was sent.');
    const running = work();
    this.#running.add(running);
    try {
      return await running;
    } catch (error) {
      const failure = asToolError(error, this.info.api.title);
      throw new ToolError(failure.kind, this.#upstream.secrets.scrub(failure.message), failure);
    } finally {
      this.#running.delete(running);
    }
  }
}

function asToolError(error: unknown, title: string): ToolError {
  if (error instanceof ToolError) return error;
  if (!(error instanceof Error) || error.name === 'AbortError' || error.name === 'TimeoutError') {
    return new ToolError('timeout', 'The call was cancelled. Nothing was changed.');
  }
  const advice = `Check that this version of ${title} is supported.`;
  return new ToolError(
    'upstream-unavailable',
    `The call could not be completed: ${error.message}. ${advice}`,
  );
}
