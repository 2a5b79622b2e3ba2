import type { Api, SecurityScheme } from '../../templates/runtime/upstream/endpoint.js';
import type { At } from '../at.js';
import { isObject, type JsonObject, refOf, resolvePointer, valueAt } from '../load/pointer.js';
import { entriesOf, listOf, type RawOperation, textIn } from './spec-reader.js';

type Security = Pick<Api, 'schemes' | 'security'>;

/** OpenAPI has no field for the word before a key, so specs put it in the description. */
function prefixIn(description: string): string | undefined {
  const match =
    /(?:prefix(?:ed)?|prepended|preceded)(?: with| by)? ["'`](\w+) ?["'`]|\b(Bearer|Token) +[<{[$]/.exec(
      description,
    ) ?? /^(?!.*\b(?:no|not|without)\b).*\b(Bearer)\b/s.exec(description);
  return match ? `${match[1] ?? match[2]} ` : undefined;
}

function schemeOf(
  raw: JsonObject,
  scopes: string[],
  tokenPrefix: string | undefined,
): SecurityScheme | undefined {
  const [type, scheme, place] = [raw.type, raw.scheme, raw.in].map((word) => textIn(word)?.toLowerCase());
  const name = textIn(raw.name);
  if (type === 'http' && (scheme === 'bearer' || scheme === 'basic')) return { type: scheme };
  if (type === 'http' && scheme === 'token')
    return { type: 'apiKey', in: 'header', name: 'Authorization', prefix: 'Token ' };
  if (type === 'apikey' && name && (place === 'query' || place === 'cookie'))
    return { type: 'apiKey', in: place, name };
  if (type === 'apikey' && name && place === 'header') {
    const described =
      name.toLowerCase() === 'authorization' ? prefixIn(textIn(raw.description) ?? '') : undefined;
    return { type: 'apiKey', in: place, name, prefix: tokenPrefix ?? described };
  }
  const tokenUrl = textIn(valueAt(raw, ['flows', 'clientCredentials', 'tokenUrl']));
  if (type === 'oauth2' && tokenUrl) return { type: 'clientCredentials', tokenUrl, scopes };
  // Every other flow ends in an access token, which a person fetches and sets.
  return type === 'oauth2' || type === 'openidconnect' ? { type: 'bearer' } : undefined;
}

/** TypeScript takes a key such as `constructor` for the member that every object has. */
function keyOf(name: string): string {
  return name in Object.prototype ? `${name}$` : name;
}

/** There is one token, and a person's token is rarely a session cookie or a password in the query. */
export function alternativesOf(requirements: unknown, schemes: Api['schemes']): string[][] {
  const rank = (name: string): number => {
    const scheme = schemes[name];
    return scheme?.type === 'apiKey' ? ['header', 'query', 'cookie'].indexOf(scheme.in) : 0;
  };
  const cost = (names: string[]): number => Math.max(0, ...names.map(rank));
  return listOf(requirements)
    .filter(isObject)
    .map((requirement) => Object.keys(requirement).map(keyOf))
    .sort((a, b) => cost(a) - cost(b));
}

export function readSecurity(
  root: At,
  operations: RawOperation[],
  tokenPrefix: string | undefined,
): Security {
  const document = root.source.value as JsonObject;
  const requirements = [document, ...operations.map(({ value }) => value)].flatMap(({ security }) =>
    listOf(security),
  );
  const at = root.in('components', 'securitySchemes');
  const entries = entriesOf(valueAt(document, at.pointer)).flatMap(([name, written]) => {
    const ref = refOf(written);
    const raw = ref === undefined ? written : resolvePointer(document, ref)?.value;
    const scopes = new Set(
      requirements.flatMap((requirement) =>
        listOf(valueAt(requirement, [name])).flatMap((scope) => textIn(scope) ?? []),
      ),
    );
    const scheme = isObject(raw) ? schemeOf(raw, [...scopes].sort(), tokenPrefix) : undefined;
    if (scheme) return [[name, scheme] as const];
    const hint = 'Send its header through the HEADERS setting.';
    return (
      at.in(name).warning('unsupported-security', `The security scheme "${name}" is not supported.`, hint) ??
      []
    );
  });
  const written = entriesOf(valueAt(document, at.pointer)).map(([name]) => name);
  const missing = requirements.flatMap(entriesOf).flatMap(([name]) => (written.includes(name) ? [] : name));
  const [standInName = 'a bearer token', standIn = { type: 'bearer' as const }] = entries[0] ?? [];
  for (const name of new Set(missing)) {
    const message = `The security scheme "${name}" is required but not defined, so ${standInName} is used.`;
    at.warning('undeclared-security', message, 'Define it.');
    entries.push([name, standIn]);
  }
  const schemes = Object.fromEntries(entries.map(([name, scheme]) => [keyOf(name), scheme]));
  // Many specs declare a scheme and forget to require it. A credential that is set is then still sent.
  const optional = entries.length > 0 ? [...entries.map(([name]) => ({ [name]: [] })), {}] : [];
  const declared = listOf(document.security);
  return { schemes, security: alternativesOf(declared.length > 0 ? declared : optional, schemes) };
}
