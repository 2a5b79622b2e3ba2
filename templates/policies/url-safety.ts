import ipaddr from 'ipaddr.js';
import { inWords } from '../runtime/words.js';

export interface UrlSafetyOptions {
  allowLoopback: boolean;
  /** Those that pass beside http and https. */
  schemes?: string[] | undefined;
  /** Every address of a host name; none when it does not resolve. */
  resolve: (host: string) => Promise<string[]>;
}

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Danger = 'loopback' | 'link-local' | 'unspecified' | 'cloud metadata' | 'multicast or broadcast';

const RESOLVE_DEADLINE_MS = 2000;

/** Metadata services outside the link-local range: Alibaba, Oracle, Azure, then AWS and Google over IPv6. */
const METADATA_ADDRESSES = new Set([
  '100.100.100.200',
  '192.0.0.192',
  '168.63.129.16',
  'fd00:ec2::254',
  'fd00:ec2::23',
  'fd20:ce::254',
]);
const METADATA_NAME =
  /^(?:metadata|(?:.+\.)?metadata\.(?:google\.internal|goog|tencentyun\.com)|instance-data(?:\..+\.internal)?)$/;
const LOOPBACK_NAME =
  /^(?:(?:.+\.)?localhost|localhost[46]?(?:\.localdomain[46]?)?|ip6-localhost|ip6-loopback)$/;

const DANGERS: Record<string, Danger> = {
  loopback: 'loopback',
  linkLocal: 'link-local',
  unspecified: 'unspecified',
  multicast: 'multicast or broadcast',
  broadcast: 'multicast or broadcast',
};

/** The IPv4 address that an IPv6 one stands for: mapped, translated, compatible, NAT64, 6to4 or Teredo. */
function embeddedIpv4(address: ipaddr.IPv6): ipaddr.IPv4 | undefined {
  const bytes = address.toByteArray();
  const range = address.range();
  if (range === '6to4') return new ipaddr.IPv4(bytes.slice(2, 6));
  if (range === 'teredo') return new ipaddr.IPv4(bytes.slice(12).map((byte) => byte ^ 0xff));
  const inLastBytes =
    ['ipv4Mapped', 'rfc6145', 'rfc6052'].includes(range) ||
    address.match(ipaddr.IPv6.parseCIDR('64:ff9b:1::/48')) ||
    address.match(ipaddr.IPv6.parseCIDR('::/96'));
  return inLastBytes ? new ipaddr.IPv4(bytes.slice(12)) : undefined;
}

function dangerOf(address: Address): Danger | undefined {
  if (address.range() === 'linkLocal') return 'link-local';
  if (METADATA_ADDRESSES.has(address.toString())) return 'cloud metadata';
  const danger = DANGERS[address.range()];
  if (danger !== undefined || !(address instanceof ipaddr.IPv6)) return danger;
  const inner = embeddedIpv4(address);
  return inner && dangerOf(inner);
}

async function dangersOf(
  host: string,
  resolve: UrlSafetyOptions['resolve'],
): Promise<(Danger | undefined)[]> {
  if (ipaddr.isValid(host)) return [dangerOf(ipaddr.parse(host))];
  if (METADATA_NAME.test(host)) return ['cloud metadata'];
  if (LOOPBACK_NAME.test(host)) return ['loopback'];
  // A name that does not resolve here may well resolve at the app, on its own network.
  const addresses = await resolve(host).catch(() => []);
  return addresses
    .filter((address) => ipaddr.isValid(address))
    .map((address) => dangerOf(ipaddr.parse(address)));
}

/** The app parses the URL with another library, which must find the same host in it. */
function ambiguity(text: string): string | undefined {
  if (/\p{Cc}/u.test(text)) return 'a control character or line break';
  const authority = /^https?:\/\/([^/?#]+)/i.exec(text)?.[1];
  if (authority === undefined) return 'something other than two slashes before its host';
  if (/[\\\s]/.test(authority)) return 'a backslash or space in its host';
  const [host = '', ...credentials] = authority.split('@').reverse();
  if (credentials.length > 1) return 'more than one "@"';
  if (host.includes('%')) return 'a percent sign in its host';
  // 0127.0.0.1 is 87.0.0.1 to a parser that reads octal, and loopback to one that does not.
  const plain = host.normalize('NFKC').replaceAll('。', '.');
  if (/^[\d.]+(?::\d*)?$/.test(plain) && /(?:^|\.)0\d/.test(plain)) return 'a leading zero in its IP address';
  return undefined;
}

/** A URL's host is parsed in full only for the web's schemes, so a clone address is judged as one of those. */
function asHttp(text: string, schemes: readonly string[]): string {
  // To git and ssh, "?" and "#" do not end the host, so an address that has them there stays refused.
  const [start = '', scheme = ''] = /^([a-z]+):\/\/(?![^/]*[?#])/i.exec(text) ?? [];
  if (schemes.includes(scheme.toLowerCase())) return `http://${text.slice(start.length)}`;
  return schemes.includes('ssh') ? text.replace(/^(\w[\w.-]*@\w[\w.-]*):(?=[^@]*$)/, 'http://$1/') : text;
}

/** Why an app must not be given this URL to fetch, or nothing. Addresses on a LAN pass. */
export async function urlProblem(url: string, options: UrlSafetyOptions): Promise<string | undefined> {
  const { schemes = [] } = options;
  const text = asHttp(url.replace(/^ +| +$/g, ''), schemes);
  const parsed = URL.parse(text);
  if (parsed === null)
    return 'The URL is not valid. Give a full address that starts with https:// or http://.';
  if (parsed.protocol !== 'http:' && parsed.protocol !== 'https:') {
    return `Only ${inWords(['http', 'https', ...schemes])} URLs are accepted. Give an address that starts with https:// or http://.`;
  }
  const host = parsed.hostname.replace(/^\[|\]$|\.+$/g, '');
  const unclear = ambiguity(text);
  if (unclear !== undefined) {
    return `The URL has ${unclear}, so programs could disagree on where it points. Write it as https://host/path.`;
  }
  const dangers = (await dangersOf(host, options.resolve)).filter((danger) => danger !== undefined);
  const danger =
    dangers.find((found) => found !== 'loopback') ?? (options.allowLoopback ? undefined : dangers[0]);
  if (danger === undefined) return undefined;
  const article = danger === 'unspecified' ? 'an' : 'a';
  return `The URL points at ${article} ${danger} address, which the app must not be made to fetch. Give a public or LAN address.`;
}

/** Asks the system's resolver, as the app would. A name that is slow to resolve counts as unresolved. */
export async function resolveHost(host: string): Promise<string[]> {
  const { lookup } = await import('node:dns/promises');
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, RESOLVE_DEADLINE_MS, []);
    lookup(host, { all: true })
      .then(
        (found) => resolve(found.map(({ address }) => address)),
        () => resolve([]),
      )
      .finally(() => clearTimeout(timer));
  });
}
