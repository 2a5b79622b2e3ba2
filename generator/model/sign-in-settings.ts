// The built-in settings for signing in to `serve`. Each gives way to a server's own setting.
import type { SignInOption } from '../../templates/runtime/contract.js';
import type { Api } from '../../templates/runtime/upstream/endpoint.js';
import type { ServerFile } from '../overrides/server-file.js';
import { isTaken, type Row } from './route-settings.js';

export function signInRows({ envPrefix, title }: Api, server: ServerFile): (Row | false)[] {
  const row = (signIn: SignInOption, ...[key, name, type, description]: Row): Row | false =>
    !isTaken(name.startsWith('_') ? envPrefix : '', server, [key, name]) && [
      key,
      name,
      type,
      description,
      { signIn },
    ];
  return [
    row(
      'publicUrl',
      'signInPublicUrl',
      'MCP_PUBLIC_URL',
      'url',
      'The address of `/mcp` as clients see it, and the audience of their access tokens.',
    ),
    row(
      'issuer',
      'signInIssuer',
      'MCP_OAUTH_ISSUER',
      'url',
      'Your OAuth issuer, at which HTTP clients sign in.',
    ),
    row(
      'subjects',
      'signInSubjects',
      'MCP_OAUTH_SUBJECTS',
      'list',
      "Who may enter: the `sub` of each person's access token.",
    ),
    row(
      'tokensFile',
      'signInTokensFile',
      '_USER_TOKENS_FILE',
      'text',
      `A JSON file that gives each subject's own token for ${title}.`,
    ),
    row(
      'tokenHeader',
      'signInTokenHeader',
      '_TOKEN_HEADER',
      'text',
      `The request header in which each HTTP caller brings their own token for ${title}.`,
    ),
  ];
}
