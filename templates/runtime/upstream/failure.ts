import { type ErrorKind, ToolError } from '../errors.js';
import { isRecord, parseJson } from '../json.js';
import type { Secrets } from '../secrets.js';
import { failureWords, quotable } from './app-words.js';
import type { Api, Endpoint, ErrorRule } from './endpoint.js';
import { headerOf, type Incoming, type Interrupted, isSuccess } from './exchange.js';
import { declaredText, isJsonType, isWebPage } from './media.js';
import { BAD_PROXY } from './proxy.js';

/** What it takes to explain a reply. */
export interface Call {
  api: Api;
  endpoint: Endpoint;
  secrets: Pick<Secrets, 'scrub'>;
  /** Where the request went, without its query. */
  address: string;
  /** The settings that hold the credential that was used. */
  credentialSetting: string;
  /** What else to say of a 401, and of a connection that fails. Each is empty or starts with a space. */
  advice: { unauthorized: string; proxy(): string };
}

const KINDS: Record<number, ErrorKind> = {
  400: 'invalid-input',
  401: 'unauthorized',
  403: 'unauthorized',
  404: 'not-found',
  409: 'invalid-input',
  410: 'not-found',
  412: 'invalid-input',
  413: 'invalid-input',
  415: 'invalid-input',
  422: 'invalid-input',
  429: 'rate-limited',
};

/** For explaining a reply, where a damaged character does no harm. */
export function textOfReply(reply: Incoming): string {
  return declaredText(reply.bytes, headerOf(reply, 'content-type')) ?? reply.bytes.toString();
}

export function isWrite(endpoint: Endpoint): boolean {
  return endpoint.effect !== 'read';
}

export function findRule(call: Call, status: number, words: string, payload: unknown): ErrorRule | undefined {
  return [...(call.endpoint.errors ?? []), ...(call.api.errors ?? [])].find(
    (rule) =>
      (isSuccess(status)
        ? rule.status === 200 || rule.status === status
        : (rule.status ?? status) === status) &&
      (rule.contains === undefined || words.toLowerCase().includes(rule.contains.toLowerCase())) &&
      (rule.equals === undefined || rule.equals === payload),
  );
}

/** How long the app asks us to wait, in milliseconds. */
export function retryAfter(reply: Incoming): number | undefined {
  const value = headerOf(reply, 'retry-after').trim();
  if (/^\d+(?:\.\d+)?$/.test(value)) return Number(value) * 1000;
  const until = /^[A-Za-z]{3}/.test(value) ? Date.parse(value) : Number.NaN;
  if (Number.isNaN(until)) return undefined;
  // Measured on the app's own clock, which may differ from ours.
  return Math.max(0, until - (Date.parse(headerOf(reply, 'date')) || Date.now()));
}

function advice(call: Call, kind: ErrorKind, reply: Incoming): string {
  const { envPrefix, title } = call.api;
  switch (kind) {
    case 'unauthorized':
      return `Check ${call.credentialSetting}, and that its account may do this.${reply.status === 401 ? call.advice.unauthorized : ''}`;
    case 'not-found':
      return 'Check the id, or list or search to find the right one.';
    case 'invalid-input':
      return 'Correct the arguments and try again.';
    case 'rate-limited': {
      const wait = retryAfter(reply);
      return wait === undefined
        ? 'Wait a while, then try again.'
        : `Try again in ${Math.ceil(wait / 1000)} s.`;
    }
    default:
      return `Check that ${title} is healthy and that ${envPrefix}_URL points at it.`;
  }
}

export function webPageAdvice({ envPrefix, title }: Api): string {
  return `Check that ${envPrefix}_URL points at ${title} itself; behind a sign-in proxy, set ${envPrefix}_HEADERS.`;
}

/** The error for a reply that refuses, by its status or by a rule. */
export function refusal(call: Call, reply: Incoming, words: string, rule: ErrorRule | undefined): ToolError {
  const { status } = reply;
  const kind = rule?.kind ?? KINDS[status] ?? 'upstream-unavailable';
  const details = { status, outcomeUnknown: isWrite(call.endpoint) && status >= 500 && rule === undefined };
  if (rule?.say !== undefined) return new ToolError(kind, rule.say, details);
  const quote = quotable(words, call.secrets);
  const answered = isSuccess(status) ? 'reported a failure' : `answered ${status}`;
  if (quote === '' && status < 500 && isWebPage(headerOf(reply, 'content-type'), textOfReply(reply))) {
    const next = kind === 'upstream-unavailable' ? '' : ` ${advice(call, kind, reply)}`;
    return new ToolError(
      kind,
      `${call.api.title} ${answered} with a web page.${next} ${webPageAdvice(call.api)}`,
      details,
    );
  }
  const said = quote === '' ? '' : ` and said ${JSON.stringify(quote)}`;
  return new ToolError(kind, `${call.api.title} ${answered}${said}. ${advice(call, kind, reply)}`, details);
}

function redirection(call: Call, reply: Incoming): ToolError {
  const { envPrefix, title } = call.api;
  const target = URL.parse(headerOf(reply, 'location'), call.address);
  // The query and any `;jsessionid` of a sign-in address can hold a session.
  const place = target?.host ? call.secrets.scrub(target.origin + target.pathname.replace(/;.*/, '')) : '';
  return new ToolError(
    'upstream-unavailable',
    `${title} answered ${reply.status}, a redirect to ${place.slice(0, 200) || 'another address'}, which is not followed. ` +
      `If ${title} has moved, set ${envPrefix}_URL to its new address; if that is a sign-in page, check ${call.credentialSetting} or set ${envPrefix}_HEADERS.`,
    // Apps answer 302 and 303 after a form has been applied, too.
    { status: reply.status, outcomeUnknown: isWrite(call.endpoint) && [302, 303].includes(reply.status) },
  );
}

function failureBody(reply: Incoming): unknown {
  const text = textOfReply(reply);
  const contentType = headerOf(reply, 'content-type');
  try {
    return parseJson(text);
  } catch {
    const unreadable = isJsonType(contentType) && /^\s*[[{]/.test(text);
    return unreadable || isWebPage(contentType, text) || /^\s*<|\ufffd/.test(text) ? undefined : text;
  }
}

/** The error for a reply whose status is not a success. */
export function statusFailure(call: Call, reply: Incoming): ToolError {
  if (reply.status === 304) {
    const next = isWrite(call.endpoint)
      ? 'It changed nothing.'
      : 'Leave out the condition to get the content.';
    return new ToolError('invalid-input', `${call.api.title} answered 304, not modified. ${next}`, reply);
  }
  if (reply.status < 400 && headerOf(reply, 'location') !== '') return redirection(call, reply);
  const body = failureBody(reply);
  const { envelope } = call.endpoint.reply;
  const words = failureWords(body, envelope);
  const payload = envelope !== undefined && isRecord(body) ? body[envelope] : body;
  return refusal(call, reply, words, findRule(call, reply.status, words, payload));
}

/** Why a connection could not be made, and what to do. `setting` holds the address. */
export function connectProblem(code: string, setting: string, { envPrefix }: Api): string {
  if (code === BAD_PROXY) return "the proxy's address must start with http:// or https://.";
  if (code === 'UND_ERR_ABORTED')
    return 'the proxy would not connect to it. Check its password and its rules.';
  if (code === 'ECONNREFUSED') return `the connection was refused. Check that it is running, and ${setting}.`;
  if (/^(?:ENOTFOUND|EAI_)/.test(code)) return `its host name was not found. Check ${setting}.`;
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return `its certificate was not accepted (${code}). Name your own authority in NODE_EXTRA_CA_CERTS, or set ${envPrefix}_INSECURE_TLS=true to skip the check for the instance.`;
  }
  if (/^(?:ERR_SSL|EPROTO)/.test(code))
    return `it does not speak TLS there. Check https or http in ${setting}.`;
  return `the connection failed${code && ` (${code})`}. Check the network and ${setting}.`;
}

export interface Allowance {
  timeoutMs: number;
  maxBytes: number;
  maxBytesSetting?: string | undefined;
}

/** The error for an exchange that gave no whole reply. */
export function interruption(call: Call, cause: Interrupted, allowance: Allowance): ToolError {
  const { envPrefix, title } = call.api;
  const details = {
    outcomeUnknown: isWrite(call.endpoint) && cause.sent,
    tooLarge: cause.why === 'too-large',
  };
  if (cause.why === 'timeout' || cause.code === 'UND_ERR_CONNECT_TIMEOUT') {
    return new ToolError(
      'timeout',
      `${title} did not answer within ${allowance.timeoutMs} ms. Check that it is running at ${envPrefix}_URL, or raise ${envPrefix}_TIMEOUT_MS.${cause.sent ? '' : call.advice.proxy()}`,
      details,
    );
  }
  const fail = (message: string): ToolError => new ToolError('upstream-unavailable', message, details);
  if (cause.why === 'too-large') {
    const setting = allowance.maxBytesSetting;
    const next = setting === undefined ? 'Ask for fewer items or fields.' : `Raise ${setting} to get it.`;
    const tooLarge = `The reply from ${title} is larger than the limit of ${allowance.maxBytes} bytes.`;
    return fail(details.outcomeUnknown ? tooLarge : `${tooLarge} ${next}`);
  }
  if (cause.sent) {
    return fail(
      `The connection to ${title} broke before its reply was complete. Check that it is healthy, and https or http in ${envPrefix}_URL.${call.advice.proxy()}`,
    );
  }
  const problem = connectProblem(cause.code, `${envPrefix}_URL`, call.api);
  return fail(`${title} cannot be reached: ${problem}${call.advice.proxy()}`);
}
