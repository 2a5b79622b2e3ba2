// The built-in settings that say how requests reach the app. Each gives way to a server's own setting.
import type { SettingSpec } from '../../templates/runtime/contract.js';
import { waysOf } from '../../templates/runtime/upstream/auth.js';
import type { Api, RouteOption } from '../../templates/runtime/upstream/endpoint.js';
import type { ServerFile } from '../overrides/server-file.js';

export type Row = [
  key: string,
  name: string,
  type: SettingSpec['type'],
  description: string,
  more?: Partial<SettingSpec>,
];

const PLACES: Record<RouteOption, [key: string, name: string]> = {
  proxy: ['upstreamProxy', '_PROXY'],
  authScheme: ['upstreamAuthScheme', '_AUTH_SCHEME'],
  basePath: ['upstreamBasePath', '_BASE_PATH'],
};

/** Whether server.yaml has given a built-in setting's key or name to another. */
export function isTaken(
  envPrefix: string,
  { settings = {} }: ServerFile,
  [key, suffix]: [string, string],
): boolean {
  return Object.entries(settings).some(([written, { name, aliases = [] }]) => {
    if (written === key) return name !== undefined;
    const names = [name, ...aliases.map((alias) => (typeof alias === 'string' ? alias : alias.name))];
    return names.includes(envPrefix + suffix) || names.includes(`${envPrefix}${suffix}_FILE`);
  });
}

export function displacedOptions(envPrefix: string, server: ServerFile): RouteOption[] | undefined {
  const displaced = (Object.keys(PLACES) as RouteOption[]).filter((option) =>
    isTaken(envPrefix, server, PLACES[option]),
  );
  return displaced.length > 0 ? displaced : undefined;
}

export function routeRows({ schemes, basePath, displaced }: Api, doubtsBasePath: boolean): (Row | false)[] {
  const row = (routeOption: RouteOption, type: Row[2], description: string, more: Row[4]): Row | false =>
    !displaced?.includes(routeOption) && [
      ...PLACES[routeOption],
      type,
      description,
      { ...more, routeOption },
    ];
  const ways = waysOf(Object.values(schemes));
  return [
    row('proxy', 'proxy', "A proxy's URL, or `env` to follow `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`.", {
      secret: true,
    }),
    ways.length > 1 &&
      row('authScheme', 'choice', 'How to send the token, where an operation takes it in several ways.', {
        choices: ways,
      }),
    doubtsBasePath &&
      row('basePath', 'path', "The path between the app's address and each operation's own; `/` for none.", {
        default: basePath || '/',
      }),
  ];
}
