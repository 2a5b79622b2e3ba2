import { mapArguments, resolveArguments } from '../arguments/mapping.js';
import type { Call } from '../change/change.js';
import { writer } from '../change/writes.js';
import type { JsonObject, ToolResult } from '../contract.js';
import type { FilePart, ReadFile, ReadText } from '../declared.js';
import type { Context } from '../handler.js';
import { buildFrom } from '../paths.js';
import { createContext, type ReadSetup, readThrough } from '../reads/context.js';
import { type Assembled, assemble, fileUri } from '../results/assemble.js';
import { isDownload } from '../results/files.js';
import { cachedNote, finish } from '../results/result.js';
import { withTextPart } from '../results/text-part.js';
import { settingName } from '../settings.js';
import type { ApiRequest, ReplyHead } from '../upstream/endpoint.js';

const NOTABLE_AGE_MS = 2000;

interface Prepared {
  args: JsonObject;
  request: ApiRequest;
}

interface Read {
  assembled: Assembled;
  reply?: unknown;
}

/** Runs a read tool, perhaps for several pages. Equal requests through one reader are sent once. */
export class ToolReader {
  readonly #call: Call;
  readonly #context: Context;
  readonly #signal: AbortSignal | undefined;
  readonly #heads = new Map<string, ReplyHead>();

  constructor(call: Call, reads: ReadSetup) {
    this.#call = call;
    // A hook may hide records, which a total in a header would still count.
    const onHead = call.shared.hooks?.aroundRead ? undefined : this.#heads.set.bind(this.#heads);
    const maxAttachmentBytes = call.tool.text?.files?.mostBytes(reads.settings);
    const settings = maxAttachmentBytes ? { ...reads.settings, maxAttachmentBytes } : reads.settings;
    this.#context = createContext({ ...reads, settings, onHead });
    this.#signal = reads.signal;
  }

  async read(args: JsonObject = this.#call.args): Promise<Read> {
    const { builtIn } = this.#call.tool;
    if (!builtIn) return this.send(await this.prepare(args));
    return { assembled: { fields: (await builtIn({ ...this.#call, args } as never)) as JsonObject } };
  }

  async prepare(given: JsonObject): Promise<Prepared> {
    const { tool, server, shared, settings } = this.#call;
    const args = await resolveArguments(tool, given, shared, this.#context);
    return { args, request: (await mapArguments(tool, args, settings, server.info.api.envPrefix)).request };
  }

  async send({ args, request }: Prepared): Promise<Read> {
    const [{ tool, given }, context] = [this.#call, this.#context];
    const own = tool.operation?.endpoint.id ?? '';
    const room = (rest?: object): number =>
      context.room({ ...buildFrom(request, tool.output.with ?? {}), ...rest });
    const text = tool.text?.reader(args, room);
    const file = text && this.#fileReader(args, text);
    const reply = tool.handler
      ? await tool.handler(args, { ...context, room, request, given, write: writer, text, file })
      : await readThrough(context, own, request);
    const head = this.#heads.get(own);
    if (file) return { assembled: await this.#withFile(file, request, reply, head), reply };
    const assembled = assemble(this.#call, request, reply, head);
    return {
      assembled: text && !tool.handler ? withTextPart(this.#call, assembled, text) : assembled,
      reply,
    };
  }

  #fileReader(args: JsonObject, text: ReadText): ReadFile | undefined {
    const { tool, server, settings, upstream } = this.#call;
    return tool.text?.files?.reader({
      args,
      text,
      uri: fileUri(this.#call),
      settings,
      settingName: (key) => settingName(server.info, key),
      scrub: (whole) => upstream.secrets.scrub(whole),
      signal: this.#signal,
    });
  }

  async #withFile(file: ReadFile, request: ApiRequest, reply: unknown, head?: ReplyHead): Promise<Assembled> {
    const call = this.#call;
    if (call.tool.output.kind === 'whole') {
      const { block, ...fields } = reply as FilePart;
      return { ...assemble(call, request, fields), blocks: block && [block] };
    }
    if (!isDownload(reply)) return assemble(call, request, reply, head);
    const beside = assemble({ ...call, filePart: {} }, request, reply, head).fields;
    return assemble({ ...call, filePart: await file(reply, { beside }) }, request, reply, head);
  }
}

export async function runRead(call: Call): Promise<ToolResult> {
  let oldest = 0;
  const onCacheHit = (age: number): void => {
    oldest = Math.max(oldest, age);
  };
  const { assembled } = await new ToolReader(call, {
    ...call.reads,
    cache: call.cache,
    onCacheHit,
    scrubs: true,
  }).read();
  // Text that is written back from an old copy would erase what was typed in the app since.
  if (oldest >= NOTABLE_AGE_MS) assembled.fields.cached = cachedNote(oldest / 1000);
  return finish(call, assembled);
}
