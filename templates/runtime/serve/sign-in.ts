// The settings that say who may enter `serve`, and as whom they act. A set that would not mean what it seems to is refused.
import type { Engine, SignInOption } from '../contract.js';
import { SettingError } from '../errors.js';
import { HEADER_NAME } from '../setting-types.js';
import { settingName } from '../settings.js';
import { credentialAmong } from '../upstream/auth.js';
import { isLoopback } from './address.js';

/** Every client sends these, so each would be taken for a token. */
const PROTOCOL_HEADER = /^(?:host|origin|cookie|connection|user-agent|accept.*|content-.*|mcp-.*)$/;

export interface SignIn {
  /** Without a slash at its end. */
  publicUrl: string | undefined;
  issuer: string | undefined;
  subjects: ReadonlySet<string> | undefined;
  tokensFile: string | undefined;
  /** In lower case. */
  tokenHeader: string | undefined;
  /** Each caller acts with a token of their own. */
  isPersonal: boolean;
  nameOf(option: SignInOption): string;
}

/** Whoever could read or change what passes here could let anybody in. */
export function isSafeAddress(url: string): boolean {
  const { protocol, hostname = '' } = URL.parse(url) ?? {};
  return protocol === 'https:' || (protocol === 'http:' && isLoopback(hostname));
}

function issuerProblems({ publicUrl, issuer, subjects, tokensFile, nameOf }: SignIn): (string | false)[] {
  const example = 'the address that clients use, such as https://mcp.example.com/mcp';
  if (issuer === undefined) {
    const needs = (option: SignInOption): string =>
      `${nameOf(option)} needs ${nameOf('issuer')}, which tells who a caller is.`;
    return [subjects !== undefined && needs('subjects'), tokensFile !== undefined && needs('tokensFile')];
  }
  return [
    !isSafeAddress(issuer) && `${nameOf('issuer')} must start with https://, unless it is on this machine.`,
    publicUrl === undefined
      ? `${nameOf('issuer')} needs ${nameOf('publicUrl')}: ${example}.`
      : new URL(publicUrl).pathname === '/'
        ? `${nameOf('publicUrl')} lacks its path. Give all of ${example}.`
        : !isSafeAddress(publicUrl) &&
          `${nameOf('publicUrl')} must start with https://, unless it is on this machine.`,
    subjects === undefined &&
      tokensFile === undefined &&
      `Everyone with an account at the issuer could enter. List who may in ${nameOf('subjects')} or ${nameOf('tokensFile')}.`,
    subjects?.has('*') === true && `${nameOf('subjects')} takes no wildcard. List each person's subject.`,
  ];
}

function tokenProblems(
  { issuer, tokenHeader, isPersonal, nameOf }: SignIn,
  { info, settings }: Engine,
): (string | false)[] {
  const other = 'Choose another, such as X-App-Token.';
  const shared = isPersonal ? credentialAmong(info.api, settings.headers) : undefined;
  const isTaken =
    PROTOCOL_HEADER.test(tokenHeader ?? '') ||
    (tokenHeader === 'authorization' && issuer !== undefined) ||
    (tokenHeader === 'x-api-key' && settings.apiKey !== undefined);
  return [
    tokenHeader !== undefined &&
      !HEADER_NAME.test(tokenHeader) &&
      `${nameOf('tokenHeader')} must be a header's name alone, such as X-App-Token.`,
    isTaken && `${nameOf('tokenHeader')} names a header that clients use to reach this server. ${other}`,
    shared !== undefined &&
      `${settingName(info, 'headers')} holds ${shared}, in which ${info.api.title} takes its credential, so every caller would act with that. Take it out.`,
  ];
}

/** A server's own setting may have taken one of these names, so each comes only from the row marked for it. */
export function signInOf(engine: Engine): SignIn {
  const { info, settings } = engine;
  const specOf = (option: SignInOption): Engine['info']['settings'][number] | undefined =>
    info.settings.find(({ signIn }) => signIn === option);
  const given = <T = string>(option: SignInOption): T | undefined =>
    Reflect.get(settings, specOf(option)?.key ?? '');
  const subjects = given<string[]>('subjects');
  const signIn: SignIn = {
    publicUrl: given('publicUrl')?.replace(/\/+$/, ''),
    issuer: given('issuer'),
    subjects: subjects && new Set(subjects),
    tokensFile: given('tokensFile'),
    tokenHeader: given('tokenHeader')?.toLowerCase(),
    isPersonal: (given('tokensFile') ?? given('tokenHeader')) !== undefined,
    nameOf: (option) => specOf(option)?.names[0]?.name ?? option,
  };
  const problems = [...issuerProblems(signIn), ...tokenProblems(signIn, engine)].filter(Boolean);
  if (problems.length > 0) throw new SettingError(problems.join('\n'));
  return signIn;
}
