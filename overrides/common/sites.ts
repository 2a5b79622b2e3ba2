const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const HOST = /^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/;
const ADDRESS = /^[\d.]+$/;

/**
 * The host that a `site:` value names, in lower case and with punycode for other scripts. `needs` makes the
 * error from the end of a sentence that says what the value needs.
 */
export function readSite(value: string, needs: (expected: string) => Error): string {
  const written = value
    .trim()
    .replace(SCHEME, '')
    .replace(/^\.|\.?\/*$/g, '');
  if (written.includes('*'))
    throw needs('a host without *, as in site:news.example; subdomains count anyway');
  if (/[/\\?#@]|:\d*$/.test(written)) {
    throw needs('only a host, as in site:news.example; give a path or a port as a word beside it');
  }
  const host = URL.parse(`http://${written}`)?.hostname ?? '';
  // URL completes part of an address: 192.168 would become 192.0.0.168.
  if (!HOST.test(host) || (ADDRESS.test(host) && host !== written)) {
    throw needs('one host, as in site:news.example');
  }
  return host;
}

/** Whether the URL is on the host that `readSite` gave, or on a subdomain of it. */
export function isOnSite(url: string | null | undefined, site: string): boolean {
  const host = (URL.parse(url ?? '')?.hostname ?? '').toLowerCase().replace(/\.$/, '');
  return host === site || host.endsWith(`.${site}`);
}

/**
 * Text that every URL on the site contains, in some letter case, for an app to narrow by. It may be empty.
 * A label in another script is left out, as a URL may be stored with it in either form.
 */
export function siteSearchText(site: string): string {
  const parts = site.startsWith('[') ? [] : site.split(/xn--[^.]*/);
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest), '');
}
