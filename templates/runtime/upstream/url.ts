import { ToolError } from '../errors.js';
import type { Api } from './endpoint.js';

export interface Base {
  origin: string;
  /** The instance's sub-path and the API's base path, with no trailing slash. */
  path: string;
}

export function baseOf(api: Api, address: string): Base {
  const refuse = (problem: string): ToolError =>
    new ToolError('upstream-unavailable', `${api.envPrefix}_URL ${problem}`);
  if (address.trim() === '') throw refuse(`is not set. Set it to the address of your ${api.title}.`);
  const url = URL.parse(address);
  if (url === null || !isWeb(url))
    throw refuse('must be a full address that starts with https:// or http://.');
  if (url.username !== '' || url.password !== '') {
    throw refuse(
      `must not hold a user name or password. Use ${api.envPrefix}_TOKEN, or ${api.envPrefix}_HEADERS for a proxy.`,
    );
  }
  if (url.search !== '') throw refuse('must not have a query. Remove the "?" and what follows it.');
  const subPath = url.pathname.replace(/\/+$/, '');
  const basePath = encodeLiteral(api.basePath).replace(/\/+$/, '');
  return { origin: url.origin, path: subPath.endsWith(basePath) ? subPath : subPath + basePath };
}

export function isWeb(url: URL): boolean {
  return url.protocol === 'https:' || url.protocol === 'http:';
}

/** Makes the fixed text of a spec's path safe on a request line, keeping the escapes that it has. */
export function encodeLiteral(text: string): string {
  return text.replace(/[^\x21-\x7e]+|["<>\\^`|]/g, encodeURIComponent);
}

/** A warning when the credential would cross a network unencrypted. */
export function plainHttpWarning(address: string): string | undefined {
  const url = URL.parse(address);
  if (url?.protocol !== 'http:') return undefined;
  // URL has already rewritten every spelling of an IP address into the usual one.
  if (/^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|\[::1\])$/.test(url.hostname)) return undefined;
  return `${url.host} is reached over plain http, so the network can read the credential and your data. Use https if you can.`;
}
