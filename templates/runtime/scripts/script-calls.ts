// Answers what a script asks for. Its calls pass the same checks as a client's; a write is only planned.
import { argumentsOf } from '../arguments/check.js';
import { ToolReader } from '../call/read-call.js';
import type { Call } from '../change/change.js';
import type { JsonObject } from '../contract.js';
import { messageOf, ToolError } from '../errors.js';
import { isRecord } from '../json.js';
import { nearest } from '../nearest.js';
import type { ReadSetup } from '../reads/context.js';
import { conform } from '../results/conform.js';
import { trimmed } from '../results/trim.js';
import { quote, shortened } from '../words.js';
import { type ListPage, pagesOf } from './every-item.js';
import { MOST_LOGGED_CHARS } from './limits.js';
import { refuseMissing } from './missing-field.js';
import { lineIn, type Page, type Request, type Response } from './protocol.js';
import { signatureOf } from './signature.js';
import type { StandIns } from './stand-ins.js';

const ID_NAME = /(?:^|_)ids?$|Ids?$/;
const MOST_WARNINGS = 5;

/** The list that `all` is reading. */
interface Listing {
  call: Call;
  pages: AsyncGenerator<ListPage>;
}

/** What differs between a script that reads and one that writes. */
export interface Mode {
  /** For a read tool that the script calls at this line. */
  readsAt(line: number | undefined, warn: (text: string) => void): ReadSetup;
  /** Absent in a script that only reads. */
  plan?(call: Call, line: number | undefined): Promise<JsonObject>;
  standIns?: StandIns;
}

export class ScriptCalls {
  readonly names: string[];
  readonly logs: string[] = [];
  /** What the script's own result would not show, such as that a search may have missed some. */
  readonly warnings = new Set<string>();
  count = 0;
  readonly #call: Call;
  readonly #mode: Mode;
  #logRoom = MOST_LOGGED_CHARS;
  #list: Listing | undefined;

  constructor(call: Call, mode: Mode) {
    this.#call = call;
    this.#mode = mode;
    this.names = [...call.visibility.tools].filter((name) => this.#objectionTo(name) === undefined);
  }

  async answer(request: Request): Promise<Response> {
    const { secrets } = this.#call.upstream;
    try {
      const value = await this.#value(request);
      return conform({ value: this.#mode.standIns?.shown(value) ?? value }, undefined, secrets);
    } catch (error) {
      const name =
        request.kind === 'more' ? this.#list?.call.listing.name : 'name' in request && request.name;
      const message = messageOf(error);
      const text = name && !message.includes(name) ? `${name}: ${message}` : message;
      return {
        error: secrets.scrub(text),
        kind: error instanceof ToolError ? error.kind : 'upstream-unavailable',
      };
    }
  }

  async #value(request: Request): Promise<unknown> {
    if (request.kind === 'log') return this.#log(request.text);
    if (request.kind === 'more') return this.#nextPage();
    if (request.kind === 'miss') return refuseMissing(request, await this.#call.toolNamed(request.name));
    if (request.kind === 'describe') {
      this.#refuseUnknown(request.name);
      const { listing, tool } = await this.#call.toolNamed(request.name);
      return signatureOf(listing, tool.output);
    }
    this.count += 1;
    const call = await this.#invoke(request.name, request.args);
    const line = lineIn(request.stack);
    if (!call.listing.annotations.readOnlyHint) {
      if (request.kind === 'call') return this.#mode.plan?.(call, line);
      throw new ToolError('invalid-input', `all is for lists. Call tools.${request.name} instead.`);
    }
    const reading = { ...call, reads: this.#mode.readsAt(line, (text) => this.#warn(text)) };
    const reader = new ToolReader(reading, reading.reads);
    if (request.kind === 'call') {
      const { fields, blocks } = (await reader.read()).assembled;
      return { ...trimmed(reading, fields), ...(blocks && { content: blocks }) };
    }
    this.#list = { call: reading, pages: pagesOf(reading, reader) };
    return this.#nextPage();
  }

  async #nextPage(): Promise<Page> {
    const { call, pages } = this.#list as Listing;
    const { fields, ...page }: ListPage = (await pages.next()).value;
    for (const note of Array.isArray(fields.notes) ? fields.notes : [])
      if (typeof note === 'string') this.#warn(`${call.listing.name}: ${note}`);
    return page;
  }

  async #invoke(name: string, args: unknown): Promise<Call> {
    this.#refuseUnknown(name);
    const objection = this.#objectionTo(name);
    if (objection !== undefined) throw new ToolError('invalid-input', objection);
    if (!isRecord(args))
      throw new ToolError('invalid-input', `It takes one object of arguments. See describe("${name}").`);
    const { standIns } = this.#mode;
    const misfits = new Set<string>();
    // A stand-in is text, and the schema may ask for a number or a UUID.
    const invocation = await this.#call.invoke(name, args, (value, path) => {
      if (standIns?.has(value)) misfits.add(path.join('.'));
      return standIns?.has(value) === true;
    });
    const naming = argumentsOf(invocation.tool).flatMap(([key, { resolve, record, to }]) =>
      (resolve ?? record) !== undefined || to?.startsWith('path.') ? key : [],
    );
    const wantsId = (path: string[]): boolean =>
      misfits.has(path.join('.')) || naming.includes(path[0] ?? '') || path.some((key) => ID_NAME.test(key));
    return {
      ...this.#call,
      ...invocation,
      args: standIns?.taken(invocation.args, wantsId) ?? invocation.args,
      uncut: true,
    };
  }

  #refuseUnknown(name: string): void {
    if (this.#call.visibility.tools.has(name)) return;
    const guess = nearest(name, this.#call.visibility.tools);
    throw new ToolError(
      'not-found',
      `Unknown tool: ${quote(name)}. The nearest is ${guess}; Object.keys(tools) lists them all.`,
    );
  }

  #objectionTo(name: string): string | undefined {
    const { writes, builtIn } = this.#call.server.tools[name] ?? {};
    if (builtIn && (writes || builtIn === 'run_read_script'))
      return `${name} cannot be part of a script. Call it by itself.`;
    if (writes && !this.#mode.plan)
      return `${name} writes, and this script can only read. Use the write script's tool.`;
    return undefined;
  }

  #warn(text: string): void {
    if (this.warnings.size < MOST_WARNINGS) this.warnings.add(text);
  }

  #log(text: string): void {
    if (this.#logRoom < 0) return;
    this.logs.push(shortened(this.#call.upstream.secrets.scrub(text), this.#logRoom));
    this.#logRoom -= text.length + 1;
    if (this.#logRoom < 0) this.logs.push(`(The log ends at ${MOST_LOGGED_CHARS} characters.)`);
  }
}
