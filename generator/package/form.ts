import type { ServerInfo, Settings } from '../../templates/runtime/contract.js';
import type { RouteOption } from '../../templates/runtime/upstream/endpoint.js';
import { type SettingReference, settingReferences } from './setting-reference.js';

export interface FormField extends SettingReference {
  label: string;
  type: 'boolean' | 'directory' | 'string';
  help: string;
}

/** Every built-in setting, with its label, or `null` if it suits a config file. Any other is a route option, or a server's own. */
const LABELS: Record<keyof Settings, string | null> = {
  url: 'Address',
  token: 'Token',
  clientId: 'Client ID',
  clientSecret: 'Client secret',
  allowWrites: 'Allow writes',
  readOnly: 'Read only',
  allowTools: 'Tools to offer',
  confirm: 'Confirmation',
  journalDir: 'Undo history',
  uploadDir: 'Upload folder',
  headers: 'Extra headers',
  insecureTls: 'Skip the certificate check',
  allowedHosts: null,
  allowLoopbackUrls: null,
  apiKey: null,
  cacheTtlSec: null,
  contact: null,
  decodeSeconds: null,
  denyTools: null,
  elicitation: null,
  eventsPollSeconds: null,
  host: null,
  maxAttachmentBytes: null,
  maxReplyBytes: null,
  maxResultChars: null,
  perMinute: null,
  port: null,
  timeoutMs: null,
  tokenUrl: null,
  toolMode: null,
  transport: null,
};

const ROUTE_LABELS: Record<RouteOption, string> = {
  proxy: 'Proxy',
  authScheme: 'How to send the token',
  basePath: 'Base path',
};

/** `maxPageSize` and `max_page_size` give `Max page size`. */
function labelOf(key: string): string {
  const words = key.replace(/(?<=[a-z\d])(?=[A-Z])|[_-]+/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function fieldOf(setting: SettingReference, label: string, { tokenHelp }: ServerInfo): FormField {
  const { key, isSwitch, description } = setting;
  return {
    ...setting,
    // An installer puts the key into a regular expression unescaped.
    key: /^\w+$/.test(key) ? key : setting.name,
    label,
    // The history's folder is text, because a folder picker cannot say `off`.
    type: isSwitch ? 'boolean' : key === 'uploadDir' ? 'directory' : 'string',
    default: isSwitch ? setting.default : setting.default?.toString(),
    help: key === 'token' ? `${description} ${tokenHelp}`.trim() : description,
  };
}

/** What an installer's form asks for: how to reach the app, what limits the server, and the server's own settings. */
export function formFields(info: ServerInfo): FormField[] {
  const settings = settingReferences(info);
  const builtIn = Object.entries(LABELS).flatMap(([key, label]) => {
    const setting = settings.find((candidate) => candidate.key === key);
    return setting && label !== null ? fieldOf(setting, label, info) : [];
  });
  const suitsConfigFile = (key: string): boolean =>
    info.settings.some(
      (spec) => spec.key === key && (spec.signIn || (spec.ofScripts && spec.type !== 'boolean')),
    );
  const others = settings
    .filter(({ key }) => !Object.hasOwn(LABELS, key) && !suitsConfigFile(key))
    .map((setting) => {
      const option = info.settings.find(({ key }) => key === setting.key)?.routeOption;
      return fieldOf(setting, option ? ROUTE_LABELS[option] : labelOf(setting.key), info);
    });
  return [...builtIn, ...others];
}
