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
  // With OAuth there are two ways in, a client's secret or a ready token, so neither is required.
  const needsToken = closed && Object.values(schemes).every(({ type }) => type !== 'clientCredentials');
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
