import { unescape as percentDecode } from 'node:querystring';
import type { Api, Connection } from './endpoint.js';

/** Stands for an error code, when a proxy's address cannot be used. */
export const BAD_PROXY = 'BAD_PROXY';

const VARIABLES = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];

export function followsEnvironment(proxy: string): boolean {
  return proxy.toLowerCase() === 'env';
}

export function proxyPasswords({ proxy }: Connection): string[] {
  if (!proxy) return [];
  const addresses = followsEnvironment(proxy) ? VARIABLES.map((name) => process.env[name] ?? '') : [proxy];
  return addresses.map((address) => percentDecode(URL.parse(address)?.password ?? '')).filter(Boolean);
}

/** What a connection failure says about proxies. Empty when none is in play. */
export function proxyAdvice({ envPrefix, displaced }: Api, { proxy }: Connection): string {
  if (displaced?.includes('proxy')) return '';
  const setting = `${envPrefix}_PROXY`;
  const variable = VARIABLES.find((name) => process.env[name]);
  if (proxy && !followsEnvironment(proxy)) return ` Requests go through a proxy, so check ${setting} too.`;
  if (variable === undefined) return '';
  return proxy
    ? ` ${setting}=env sends requests through ${variable}, so check that and NO_PROXY too.`
    : ` ${variable} is set, but only counts with ${setting}=env.`;
}
