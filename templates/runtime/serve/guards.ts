import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isJsonContentType, PARSE_ERROR } from '@modelcontextprotocol/server';
import type { Engine } from '../contract.js';
import { SettingError } from '../errors.js';
import { settingName } from '../settings.js';
import { bracketed } from './address.js';
import { Refusal } from './replies.js';

const AUTHORITY = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/i;

/** Ports are left out: proxies and containers remap them, and DNS rebinding turns on the name alone. */
function hostnameOf(authority: string): string | undefined {
  const url = `http://${authority}`;
  return AUTHORITY.test(authority) && URL.canParse(url)
    ? new URL(url).hostname.replace(/\.$/, '')
    : undefined;
}

function withoutScheme(origin: string): string {
  return origin.replace(/^https?:\/\/([^/]*).*$/i, '$1');
}

/** The names that this server answers to. An entry may be written as a name, with a port, or as a URL. */
export function allowedHostnames({ info, settings }: Engine, publicUrl: string | undefined): Set<string> {
  const names = (settings.allowedHosts ?? []).map((entry, index) => {
    const name = hostnameOf(bracketed(withoutScheme(entry)));
    if (name) return name;
    throw new SettingError(
      `Entry ${index + 1} of ${settingName(info, 'allowedHosts')} is not a host name. ` +
        'List whole names, like mcp.example.com, without wildcards.',
    );
  });
  const own = [bracketed(settings.host), withoutScheme(publicUrl ?? '')].flatMap(
    (one) => hostnameOf(one) ?? [],
  );
  return new Set(['localhost', '127.0.0.1', '[::1]', ...own, ...names]);
}

/** Keeps web pages out: one that rebinds its own name sends a foreign Host, any other a foreign Origin. */
export function checkSite({ headers, socket }: IncomingMessage, allowed: Set<string>): void {
  const reached = hostnameOf(bracketed(socket.localAddress?.replace(/^::ffff:/, '') ?? ''));
  const known = (name: string | undefined): boolean =>
    name !== undefined && (allowed.has(name) || name === reached);
  if (!known(hostnameOf(headers.host ?? ''))) {
    throw new Refusal(421, 'This server does not answer to that Host. Add the name to MCP_ALLOWED_HOSTS.');
  }
  if (headers.origin !== undefined && !known(originHostname(headers.origin))) {
    throw new Refusal(403, 'Requests from that Origin are refused. Add its name to MCP_ALLOWED_HOSTS.');
  }
}

function originHostname(origin: string): string | undefined {
  return /^https?:\/\//i.test(origin) ? hostnameOf(withoutScheme(origin)) : undefined;
}

export function bearerOf({ headers }: IncomingMessage): string | undefined {
  return /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];
}

export function hasKey(request: IncomingMessage, apiKey: string): boolean {
  // Digests have one length, so the comparison tells nothing about the key's.
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  const offered = [request.headers['x-api-key'], bearerOf(request)];
  return offered.some((key) => typeof key === 'string' && timingSafeEqual(digest(key), digest(apiKey)));
}

export async function readJsonBody(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  if (!isJsonContentType(request.headers['content-type'])) {
    throw new Refusal(415, 'The Content-Type must be application/json.');
  }
  const bytes = await readBytes(request, maxBytes);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    throw new Refusal(400, 'The body is not JSON in UTF-8.', PARSE_ERROR);
  }
}

/** The rest of an oversized body is discarded, not cut off, so that its sender gets to read the 413. */
function readBytes(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = (): void => {
      request.off('data', collect);
      chunks.length = 0;
      reject(new Refusal(413, `The body is over this server's limit of ${maxBytes} bytes.`));
    };
    const collect = (chunk: Buffer): void => {
      size += chunk.length;
      if (size > maxBytes) refuse();
      else chunks.push(chunk);
    };
    request.on('data', collect);
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new Refusal(400, 'The body was cut short.')));
    if (Number(request.headers['content-length']) > maxBytes) refuse();
  });
}
