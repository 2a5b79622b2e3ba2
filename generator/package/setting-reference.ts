import type { ServerInfo, SettingSpec } from '../../templates/runtime/contract.js';

export interface SettingReference {
  key: string;
  name: string;
  aliases: string[];
  description: string;
  default: SettingSpec['default'];
  choices: string[];
  secret: boolean;
  /** No call succeeds without it. */
  required: boolean;
  isSwitch: boolean;
  /** The value to show in a client's config, for the settings that a first run needs. */
  example: string | undefined;
}

/** The settings that hold the credential: the token, unless only OAuth can sign in. */
function credentialKeys({ api }: ServerInfo): string[] {
  const schemes = Object.values(api.schemes);
  if (schemes.length === 0) return [];
  return schemes.every(({ type }) => type === 'clientCredentials') ? ['clientId', 'clientSecret'] : ['token'];
}

/** The headers that take a key, on an API that has more than one way to sign in besides a cookie. */
export function otherKeyHeaders({ api }: ServerInfo): string[] {
  const ways = Object.values(api.schemes).filter(
    (scheme) => scheme.type !== 'apiKey' || scheme.in !== 'cookie',
  );
  if (ways.length < 2) return [];
  return ways.flatMap((scheme) => (scheme.type === 'apiKey' && scheme.in === 'header' ? [scheme.name] : []));
}

function exampleOf(spec: SettingSpec, info: ServerInfo): string | undefined {
  if (spec.key === 'url') {
    const known = URL.parse(String(spec.default))?.href.replace(/\/$/, '');
    return known ?? `https://${info.api.name}.example.com`;
  }
  if (!credentialKeys(info).includes(spec.key)) return undefined;
  if (spec.key !== 'token') return spec.secret ? 'your-client-secret' : 'your-client-id';
  return Object.values(info.api.schemes).every(({ type }) => type === 'basic')
    ? 'user:password'
    : 'your-token';
}

export function settingReferences(info: ServerInfo): SettingReference[] {
  const { schemes, security } = info.api;
  const closed = security.length > 0 && security.every((names) => names.length > 0);
  // An OAuth client, or a key among the extra headers, can stand in for the token.
  const needsToken =
    closed &&
    otherKeyHeaders(info).length === 0 &&
    Object.values(schemes).every(({ type }) => type !== 'clientCredentials');
  return info.settings.map((spec) => {
    const [name = spec.key, ...aliases] = spec.names.map((entry) => entry.name);
    return {
      key: spec.key,
      name,
      aliases: spec.secret ? [...aliases, `${name}_FILE`] : aliases,
      description: spec.description,
      default: spec.type === 'literalTrue' ? (spec.default ?? false) : spec.default,
      choices: spec.choices ?? [],
      secret: spec.secret ?? false,
      required: spec.key === 'url' ? spec.default === undefined : spec.key === 'token' && needsToken,
      isSwitch: spec.type === 'boolean' || spec.type === 'literalTrue',
      example: exampleOf(spec, info),
    };
  });
}
