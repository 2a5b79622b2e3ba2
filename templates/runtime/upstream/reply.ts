import { ToolError } from '../errors.js';
import { isRecord, parseJson } from '../json.js';
import { quotable, successWords } from './app-words.js';
import { codingsOf } from './compression.js';
import type { Download, JsonType } from './endpoint.js';
import { headerOf, type Incoming, isSuccess } from './exchange.js';
import {
  type Call,
  findRule,
  isWrite,
  refusal,
  statusFailure,
  textOfReply,
  webPageAdvice,
} from './failure.js';
import { charsetOf, declaredText, isHtmlType, isJsonType, isStreamType, isWebPage } from './media.js';
import { isDeclaredEnding } from './redirect.js';

function jsonTypeOf(value: unknown): JsonType {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return typeof value === 'bigint' ? 'number' : (typeof value as JsonType);
}

/** The status says success, but nothing shows that the app itself did what was asked. */
function unverified(call: Call, reply: Incoming, what: string, advice?: string): ToolError {
  const { envPrefix, title } = call.api;
  const next = advice ?? `Check that ${envPrefix}_URL points at a healthy ${title} of a supported version.`;
  return new ToolError('upstream-unavailable', `${title} answered ${reply.status} with ${what}. ${next}`, {
    status: reply.status,
    outcomeUnknown: isWrite(call.endpoint),
  });
}

function webPage(call: Call, reply: Incoming): ToolError {
  return unverified(call, reply, 'a web page, perhaps to sign in', webPageAdvice(call.api));
}

function download(call: Call, reply: Incoming): Download {
  const contentType = headerOf(reply, 'content-type');
  const declared = call.endpoint.reply.accept ?? call.api.accept ?? '*/*';
  // A page at the end of a redirect is more likely one to sign in on than the file.
  const admitting = reply.redirected ? /html/i : /html|(?:\*|text)\/\*/i;
  const mayBeHtml = admitting.test(declared) || /^attachment/i.test(headerOf(reply, 'content-disposition'));
  if (isHtmlType(contentType) && !mayBeHtml) throw webPage(call, reply);
  return { bytes: reply.bytes, contentType };
}

/** Half an event could be half a character, or half a secret that scrubbing would miss. */
function eventsSoFar(call: Call, reply: Incoming): Download {
  if (call.endpoint.reply.format === 'json') {
    const advice = 'Ask for a reply that is not streamed, or declare the stream in the spec.';
    throw unverified(call, reply, 'a stream that did not end, where its spec declares JSON', advice);
  }
  const contentType = headerOf(reply, 'content-type');
  const ends = /event-stream/i.test(contentType) ? ['\n\n', '\n\r\n', '\r\r'] : ['\n'];
  const lengths = ends.map((end) => {
    const at = reply.bytes.lastIndexOf(end);
    return at === -1 ? 0 : at + end.length;
  });
  return { bytes: reply.bytes.subarray(0, Math.max(...lengths)), contentType, partial: true };
}

/** `undefined` stands for an empty body. */
function parseBody(call: Call, reply: Incoming): unknown {
  if (reply.bytes.length === 0) return undefined;
  const contentType = headerOf(reply, 'content-type');
  const text = declaredText(reply.bytes, contentType);
  if (text === undefined) {
    if (isWebPage(contentType, textOfReply(reply))) throw webPage(call, reply);
    throw unverified(
      call,
      reply,
      `text that is not ${quotable(charsetOf(reply.bytes, contentType), call.secrets)}`,
    );
  }
  if (text.trim() === '') return undefined;
  try {
    return parseJson(text);
  } catch {
    if (isWebPage(contentType, text)) throw webPage(call, reply);
    if (call.endpoint.reply.format === 'none' && !isJsonType(contentType)) return text;
    throw unverified(call, reply, 'JSON that is cut off or not valid');
  }
}

function shapeProblem(
  { reply: expected }: Call['endpoint'],
  body: unknown,
  payload: unknown,
): string | undefined {
  const { envelope, types, required = [] } = expected;
  if (body === undefined) {
    const admitted = types?.includes('null') ?? (envelope === undefined && required.length === 0);
    return admitted ? undefined : 'an empty reply';
  }
  if (payload === undefined) return `a reply that lacks "${envelope}"`;
  const type = jsonTypeOf(payload);
  if (types !== undefined && !types.includes(type)) return `${type} where ${types.join(' or ')} was expected`;
  const missing = isRecord(payload) ? required.find((key) => !Object.hasOwn(payload, key)) : undefined;
  return missing === undefined ? undefined : `a reply that lacks "${missing}"`;
}

function payloadOf(call: Call, reply: Incoming): unknown {
  const { envelope, format } = call.endpoint.reply;
  const body = parseBody(call, reply);
  const wrapped = envelope !== undefined && isRecord(body) && Object.hasOwn(body, envelope);
  const bare = envelope === undefined || format === 'none' ? body : undefined;
  const payload = wrapped ? body[envelope] : bare;
  const words = successWords(body, payload);
  const rule = findRule(call, reply.status, words, payload);
  if (rule !== undefined) throw refusal(call, reply, words, rule);
  const problem = format === 'none' ? undefined : shapeProblem(call.endpoint, body, payload);
  if (problem === undefined) return payload ?? null;
  const quote = quotable(words, call.secrets);
  throw unverified(call, reply, quote === '' ? problem : `${problem}, and said ${JSON.stringify(quote)}`);
}

/** Gives the payload, a Download or null, and throws for anything short of a proven success. */
export function readReply(call: Call, reply: Incoming): unknown {
  if (isDeclaredEnding(call.endpoint, reply.status)) return null;
  if (!isSuccess(reply.status)) throw statusFailure(call, reply);
  if (call.endpoint.method.toUpperCase() === 'HEAD') return null;
  const coding = quotable(codingsOf(reply).join(', '), call.secrets);
  if (coding !== '') {
    const advice = 'Make it, or its proxy, honour "Accept-Encoding: identity".';
    throw unverified(call, reply, `content that cannot be decompressed as ${JSON.stringify(coding)}`, advice);
  }
  if (reply.partial) return eventsSoFar(call, reply);
  const contentType = headerOf(reply, 'content-type');
  const isStream = isStreamType(contentType);
  switch (call.endpoint.reply.format) {
    case 'json':
      return payloadOf(call, reply);
    case 'none':
      return isHtmlType(contentType) || declaredText(reply.bytes, contentType) !== undefined
        ? payloadOf(call, reply)
        : download(call, reply);
    case 'either':
      if (reply.status === 204) return null;
      return isJsonType(contentType) && !isStream ? payloadOf(call, reply) : download(call, reply);
    case 'file':
      return reply.status === 204 ? null : download(call, reply);
  }
}
