import { checkArguments, completeArguments, type Exemption } from '../arguments/check.js';
import { Approvals } from '../change/approvals.js';
import type { Call, Invocation, Screen, ServerState } from '../change/change.js';
import { type Planner, runChange } from '../change/run.js';
import { singleCall } from '../change/single-call.js';
import type {
  AppVersion,
  Caller,
  Dialog,
  FeedBatch,
  JsonObject,
  ResourceContent,
  Settings,
  ToolListing,
  ToolResult,
} from '../contract.js';
import { ToolError } from '../errors.js';
import type { Context } from '../handler.js';
import { Journal } from '../journal/journal.js';
import { stringifyJson } from '../json.js';
import { SharedLocks } from '../locks/shared-locks.js';
import type { Operation } from '../operation.js';
import { ReadCache } from '../reads/cache.js';
import { createContext, type ReadSetup, readThrough } from '../reads/context.js';
import { marksOf, resultChars } from '../results/result.js';
import { ServedCuts } from '../results/served-cuts.js';
import type { Desk } from '../review/desk.js';
import { ACT_TOOL, LOOK_TOOL } from '../review/sheet.js';
import { settingName } from '../settings.js';
import {
  CONFIRM_ARGUMENT,
  DRY_RUN_ARGUMENT,
  FIELDS_ARGUMENT,
  type ServerDefinition,
  type Shared,
  SKIP_ARGUMENT,
  TOKEN_ARGUMENT,
} from '../tool.js';
import type { Upstream } from '../upstream/upstream.js';
import { RateLimit } from './rate-limit.js';
import { runRead, ToolReader } from './read-call.js';

/** The one way to the app, for tools, resources, the feed and the health probe. */
export class Pipeline {
  readonly #state: ServerState;
  readonly #listings: ReadonlyMap<string, ToolListing>;
  readonly #rateLimit: RateLimit;
  readonly #operations: ReadonlyMap<string, Operation>;
  #desk: Desk | undefined;

  /** `listings` are those of the visible tools. */
  constructor(
    server: ServerDefinition,
    shared: Shared,
    settings: Settings,
    upstream: Upstream,
    visibility: ServerState['visibility'],
    listings: ReadonlyMap<string, ToolListing>,
    subject?: string,
  ) {
    const { url = '', cacheTtlSec } = settings;
    this.#state = {
      server,
      shared,
      settings,
      upstream,
      visibility,
      cache: cacheTtlSec > 0 ? new ReadCache(cacheTtlSec * 1000) : undefined,
      journal: Journal.of(server.info, settings, upstream.secrets, subject),
      locks: new SharedLocks(url, 'records'),
      wire: server.serialWrites ? new SharedLocks(url, 'wire') : undefined,
      approvals: new Approvals(),
      cuts: new ServedCuts(),
    };
    this.#listings = listings;
    this.#rateLimit = new RateLimit(settings.perMinute, settingName(server.info, 'perMinute'));
    this.#operations = new Map(Object.entries(shared.operations));
  }

  async call(name: string, raw: JsonObject, caller: Caller): Promise<ToolResult | Dialog> {
    const { view } = caller;
    if (!view) return this.#call(name, raw, caller);
    const desk = await this.#openDesk();
    if (name === LOOK_TOOL || name === ACT_TOOL) return desk.serve(name, raw, caller);
    return this.#call(name, raw, caller, (call) => desk.screenOf(call, view));
  }

  async #openDesk(): Promise<Desk> {
    const { Desk } = await import('../review/desk.js');
    this.#desk ??= new Desk(this.#state, {
      reads: (caller) => this.#setup(caller),
      call: (...call) => this.#call(...call),
    });
    return this.#desk;
  }

  async #call(
    name: string,
    raw: JsonObject,
    caller: Caller,
    screenOf?: (call: Call) => Screen,
  ): Promise<ToolResult | Dialog> {
    const invocation = await this.#invoke(name, raw);
    // A call that comes back with the answer to an open question was counted when it asked.
    let admitted = caller.approval !== undefined || this.#state.approvals.has(caller.answer?.state ?? '');
    const admit = (): void => {
      if (!admitted) this.#rateLimit.admit();
      admitted = true;
    };
    const call = this.#callOf(invocation, caller, admit);
    call.screen = screenOf?.(call);
    const planner =
      call.server.tools[name]?.writes && ((call.tool.builtIn as Planner | undefined) ?? singleCall);
    if (caller.dryRun) return this.#explainingSetUp((await import('./dry-run.js')).dryRun(call, planner));
    if (planner) return this.#explainingSetUp(runChange(call, planner));
    const result = await this.#explainingSetUp(runRead(call));
    await call.screen?.showRead();
    return result;
  }

  /** A read tool's whole result, for a person's eyes. So it has no budget, and the model's rate limit ignores it. */
  async readTool(name: string, args: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    const call = this.#callOf(await this.#invoke(name, args), { signal, canAsk: false });
    const reader = new ToolReader(call, { ...call.reads, scrubs: true });
    return (await this.#explainingSetUp(reader.read())).assembled.fields;
  }

  #callOf(invocation: Invocation & Pick<Call, 'control'>, caller: Caller, admit?: () => void): Call {
    return {
      ...this.#state,
      ...invocation,
      caller,
      startedAt: performance.now(),
      reads: { ...this.#setup(caller), admit },
      origin:
        caller.approval?.origin ??
        this.#state.approvals.originOf(caller.answer?.state ?? invocation.control.token),
      invoke: (other, args, isExempt) => this.#invoke(other, args, isExempt),
      toolNamed: (other) => this.#toolNamed(other),
    };
  }

  async #toolNamed(name: string): Promise<Pick<Invocation, 'listing' | 'tool'>> {
    const listing = this.#listings.get(name);
    const entry = listing && this.#state.server.tools[name];
    if (!listing || !entry) throw new ToolError('not-found', `Unknown tool: ${name}`);
    return { listing, tool: (await entry.load()).tool };
  }

  async #invoke(
    name: string,
    raw: JsonObject,
    isExempt?: Exemption,
  ): Promise<Invocation & Pick<Call, 'control'>> {
    const { server } = this.#state;
    const { listing, tool } = await this.#toolNamed(name);
    const present = Object.entries(raw).filter(([, value]) => value !== null || !server.nullMeansAbsent);
    const checked = checkArguments(listing, tool.input, Object.fromEntries(present), tool.open, isExempt);
    const { [TOKEN_ARGUMENT]: token, [SKIP_ARGUMENT]: skip = 0, ...given } = checked;
    const confirmed = server.previewGate === true && given[CONFIRM_ARGUMENT] === true;
    if (server.previewGate) delete given[CONFIRM_ARGUMENT];
    const fields = tool.output.trims ? (given[FIELDS_ARGUMENT] as string | undefined) : undefined;
    if (tool.output.trims) delete given[FIELDS_ARGUMENT];
    // An API may have an argument of this name, which is then its own.
    const dryRun = tool.builtIn !== undefined && given[DRY_RUN_ARGUMENT] === true;
    const control = {
      confirmed,
      token: (token as string | undefined) || undefined,
      skip: skip as number,
      dryRun,
      fields,
    };
    return { listing, tool, raw, given, args: completeArguments(name, tool, given), control };
  }

  async readResource(
    name: string,
    variables: Record<string, string>,
    signal: AbortSignal,
  ): Promise<ResourceContent> {
    const { info } = this.#state.server;
    const tool = info.resources?.find((resource) => resource.name === name)?.tool;
    if (tool !== undefined) {
      const fields = { ...(await this.readTool(tool, variables, signal)), ...marksOf(info) };
      return { mimeType: 'application/json', text: stringifyJson(fields) };
    }
    const read = this.#state.shared.hooks?.resources?.[name];
    if (!read) throw new ToolError('not-found', `server.hooks.ts lacks the resource "${name}".`);
    const content = await this.#explainingSetUp(read(variables, this.context(signal)));
    return this.#state.upstream.secrets.scrubValue(content);
  }

  async pollFeed(cursor: string | undefined, signal: AbortSignal): Promise<FeedBatch> {
    const batch = await this.#state.shared.hooks?.feed?.(cursor, this.context(signal));
    if (!batch) throw new ToolError('not-found', 'server.hooks.ts lacks the feed.');
    return batch;
  }

  async appVersion(signal: AbortSignal): Promise<AppVersion | undefined> {
    const { shared, upstream } = this.#state;
    return upstream.secrets.scrubValue(await shared.hooks?.version?.(this.context(signal)));
  }

  async probe(signal: AbortSignal, withoutToken: boolean): Promise<{ tokenChecked: boolean }> {
    const { server, upstream } = this.#state;
    if (server.probe && !withoutToken) {
      const { operation, request, provesToken } = server.probe;
      await this.#explainingSetUp(readThrough(this.context(signal), operation, request)).catch(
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
    await upstream
      .send(withoutToken ? { ...root, security: [] } : root, {}, { signal })
      .catch((error: unknown) => {
        if (!(error instanceof ToolError) || error.status === undefined || error.status > 501) throw error;
      });
    return { tokenChecked: false };
  }

  #setup(caller: Pick<Caller, 'signal' | 'local'>): ReadSetup {
    const { upstream, settings, shared, server } = this.#state;
    const attachmentSetting = settingName(server.info, 'maxAttachmentBytes');
    return {
      upstream,
      settings,
      hooks: shared.hooks,
      mask: shared.mask,
      kinds: shared.kinds,
      operations: this.#operations,
      attachmentSetting,
      resultChars: resultChars(server.info, settings, caller),
      signal: caller.signal,
    };
  }

  context(signal: AbortSignal): Context {
    return createContext({ ...this.#setup({ signal }), scrubs: true });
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
