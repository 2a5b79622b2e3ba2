import { once } from 'node:events';
import { type AddressInfo, BlockList, isIP, type Server } from 'node:net';
import type { Engine } from '../contract.js';
import { settingName } from '../settings.js';

/** People write an IPv6 address with or without its brackets; sockets take it without. */
function bare(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1');
}

export function bracketed(host: string): string {
  return isIP(host) === 6 ? `[${host}]` : host;
}

export function isLoopback(written: string): boolean {
  const host = bare(written);
  const family = isIP(host);
  if (family === 0) return host.toLowerCase() === 'localhost';
  const loopback = new BlockList();
  loopback.addSubnet('127.0.0.0', 8);
  loopback.addAddress('::1', 'ipv6');
  return loopback.check(host, family === 6 ? 'ipv6' : 'ipv4');
}

/** Why `serve` may not start without an API key, if that is so. */
export function missingKeyProblem({ info, settings }: Engine, hasIssuer: boolean): string | undefined {
  const exposed = !isLoopback(settings.host);
  if (settings.apiKey || hasIssuer || !(exposed || info.requireApiKey)) return undefined;
  const reason = exposed ? `, because ${settingName(info, 'host')} is not a loopback address` : '';
  return (
    `serve needs ${settingName(info, 'apiKey')}${reason}. ` +
    'Set it to 12 or more random characters, such as the output of `openssl rand -hex 24`, or set MCP_OAUTH_ISSUER.'
  );
}

/** Resolves to the endpoint's URL, or rejects with what to change. */
export async function listen(server: Server, { info, settings }: Engine): Promise<string> {
  try {
    await once(server.listen(settings.port, bare(settings.host)), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const change = `Set ${settingName(info, 'port')} to another port`;
    if (code === 'EADDRINUSE')
      throw new Error(`Port ${settings.port} is in use. ${change}, or stop what holds it.`);
    if (code === 'EACCES') throw new Error(`This user may not use port ${settings.port}. ${change}.`);
    throw new Error(
      `Cannot listen (${code}). Set ${settingName(info, 'host')} to an address of this machine.`,
    );
  }
  const { address, port } = server.address() as AddressInfo;
  return `http://${bracketed(address)}:${port}/mcp`;
}
