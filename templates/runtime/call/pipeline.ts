import { checkArguments, completeArguments } from '../arguments/check.js';
import { Approvals } from '../change/approvals.js';
import type {
  Caller,
  Dialog,
  FeedBatch,
  JsonObject,
  ResourceContent,
  Settings,
  ToolListing,
  ToolResult,
} from '../contract.js';
import type { Visibility } from '../engine/visibility.js';
import { ToolError } from '../errors.js';
import type { Context } from '../handler.js';
import { Journal } from '../journal/journal.js';
import { Locks } from '../locks/locks.js';
import type { Operation } from '../operation.js';
import { ReadCache } from '../reads/cache.js';
import { createContext, type ReadSetup, readThrough } from '../reads/context.js';
import { settingName } from '../settings.js';
import {
  CONFIRM_ARGUMENT,
  type ServerDefinition,
  type Shared,
  SKIP_ARGUMENT,
  TOKEN_ARGUMENT,
  type Tool,
} from '../tool.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Call, ServerState } from './call.js';
import { RateLimit } from './rate-limit.js';
import { runRead } from './read-call.js';
import { runWrite } from './write-call.js';

/** The one way to the app, for tools, resources, the feed and the health probe. */
export class Pipeline {
  readonly #state: ServerState;
  readonly #visibility: Visibility;
  readonly #journal: Journal | undefined;
  readonly #rateLimit: RateLimit;
  readonly #reads: ReadonlyMap<string, Operation>;
  readonly #operationsByTool = new Map<Tool, ReadonlyMap<string, Operation>>();

  constructor(
    server: ServerDefinition,
    shared: Shared,
    settings: Settings,
    upstream: Upstream,
    visibility: Visibility,
  ) {
    const cache = settings.cacheTtlSec > 0 ? new ReadCache(settings.cacheTtlSec * 1000) : undefined;
    this.#state = {
      server,
      shared,
      settings,
      upstream,
      cache,
      locks: new Locks(),
      wire: server.serialWrites ? new Locks() : undefined,
      approvals: new Approvals(),
    };
    this.#visibility = visibility;
    this.#journal = Journal.of(server.info, settings, upstream.secrets);
    this.#rateLimit = new RateLimit(settings.perMinute, settingName(server.info, 'perMinute'));
    this.#reads = new Map(shared.reads.map((operation) => [operation.endpoint.id, operation]));
  }

  async call(listing: ToolListing, raw: JsonObject, caller: Caller): Promise<ToolResult | Dialog> {
    const { server } = this.#state;
    const entry = server.tools[listing.name];
    if (!entry) throw new ToolError('not-found', `Unknown tool: ${listing.name}`);
    const { tool } = await entry.load();
    const present = Object.entries(raw).filter(([, value]) => value !== null || !server.nullMeansAbsent);
    const checked = checkArguments(listing, tool.input, Object.fromEntries(present));
    const { [TOKEN_ARGUMENT]: token, [SKIP_ARGUMENT]: skip = 0, ...given } = checked;
    const confirmed = server.previewGate === true && given[CONFIRM_ARGUMENT] === true;
    if (server.previewGate) delete given[CONFIRM_ARGUMENT];

    // A call that comes back with the answer to an open question was counted when it asked.
    let admitted = caller.answer !== undefined && this.#state.approvals.has(caller.answer.state);
    const admit = (): void => {
      if (!admitted) this.#rateLimit.admit();
      admitted = true;
    };
    const operations = this.#operationsOf(tool);
    const call: Call = {
      ...this.#state,
      listing,
      tool,
      caller,
      given,
      args: completeArguments(listing.name, tool, given),
      control: { confirmed, token: token as string | undefined, skip: skip as number },
      reads: { ...this.#setup(caller.signal), operations, admit },
      services: {
        journal: this.#journal,
        operations,
        isVisible: (name) => this.#visibility.tools.has(name),
        mayWrite: (operation) => this.#visibility.mayWrite(operation),
      },
    };
    return this.#explainingSetUp(entry.writes ? runWrite(call) : runRead(call));
  }

  async readResource(
    name: string,
    variables: Record<string, string>,
    signal: AbortSignal,
  ): Promise<ResourceContent> {
    const read = this.#state.shared.hooks?.resources?.[name];
    if (!read) throw new ToolError('not-found', `server.hooks.ts lacks the resource "${name}".`);
    const content = await this.#explainingSetUp(read(variables, this.#context(signal)));
    return this.#state.upstream.secrets.scrubValue(content);
  }

  async pollFeed(cursor: string | undefined, signal: AbortSignal): Promise<FeedBatch> {
    const batch = await this.#state.shared.hooks?.feed?.(cursor, this.#context(signal));
    if (!batch) throw new ToolError('not-found', 'server.hooks.ts lacks the feed.');
    return batch;
  }

  async probe(signal: AbortSignal): Promise<{ tokenChecked: boolean }> {
    const { server, upstream } = this.#state;
    if (server.probe) {
      const { operation, request, provesToken } = server.probe;
      await this.#explainingSetUp(readThrough(this.#context(signal), operation, request)).catch(
        (error: unknown) => {
          if (!(error instanceof ToolError) || error.status !== 404) throw error;
          const advice = `Check the path in ${settingName(server.info, 'url')}; behind a sign-in proxy, set ${settingName(server.info, 'headers')}.`;
          throw new ToolError(
            error.kind,
            `The API of ${server.info.api.title} is not there (404). ${advice}`,
            error,
          );
        },
      );
      return { tokenChecked: provesToken };
    }
    // With no read to try, any status at all shows that the app is there.
    const root = {
      id: 'probe',
      method: 'HEAD',
      path: '/',
      effect: 'read',
      reply: { format: 'none' },
    } as const;
    await upstream.send(root, {}, { signal }).catch((error: unknown) => {
      if (!(error instanceof ToolError) || error.status === undefined || error.status > 501) throw error;
    });
    return { tokenChecked: false };
  }

  #setup(signal: AbortSignal): ReadSetup {
    const { upstream, settings, shared, server } = this.#state;
    const attachmentSetting = settingName(server.info, 'maxAttachmentBytes');
    return { upstream, settings, hooks: shared.hooks, operations: this.#reads, attachmentSetting, signal };
  }

  #context(signal: AbortSignal): Context {
    return createContext({ ...this.#setup(signal), scrubs: true });
  }

  #operationsOf(tool: Tool): ReadonlyMap<string, Operation> {
    const own = [...(tool.uses ?? []), ...(tool.operation ? [tool.operation] : [])];
    const operations =
      this.#operationsByTool.get(tool) ??
      new Map([...this.#reads, ...own.map((operation) => [operation.endpoint.id, operation] as const)]);
    this.#operationsByTool.set(tool, operations);
    return operations;
  }

  async #explainingSetUp<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      const unsent =
        error instanceof ToolError && error.kind === 'unauthorized' && error.status === undefined;
      if (!unsent || this.#state.settings.token !== undefined) throw error;
      throw new ToolError(error.kind, `${error.message} ${this.#state.server.info.tokenHelp}`.trim());
    }
  }
}
