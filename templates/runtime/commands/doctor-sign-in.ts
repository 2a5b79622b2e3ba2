// What `doctor` finds of sign-in: the issuer, and each person's token for the app.
import type { Engine } from '../contract.js';
import { messageOf } from '../errors.js';
import type { SignIn } from '../serve/sign-in.js';
import { TokenFile } from '../serve/token-file.js';
import { count, quote } from '../words.js';
import type { Finding } from './doctor.js';

async function checkIssuer(address: string, audience: string): Promise<Finding[]> {
  const finding = (verdict: Finding['verdict'], text: string): Finding => ({
    verdict,
    subject: 'issuer',
    text,
  });
  try {
    const { metadata, keys } = await new (await import('../serve/issuer.js')).Issuer(
      address,
      audience,
    ).discovered();
    await keys.reload();
    const amount = keys.jwks()?.keys.length ?? 0;
    const registers = metadata.registration_endpoint ?? metadata.client_id_metadata_document_supported;
    return [
      amount > 0
        ? finding(
            'ok',
            `${metadata.issuer} has ${count(amount, 'key')}. Its access tokens must be JWTs whose audience is ${audience}.`,
          )
        : finding('FAIL', `${metadata.issuer} publishes no key. Give it a signing key, such as an RSA one.`),
      ...(metadata.code_challenge_methods_supported?.includes('S256')
        ? []
        : [finding('FAIL', 'It does not offer PKCE with S256, without which MCP clients do not sign in.')]),
      ...(registers
        ? []
        : [
            finding(
              'note',
              'Clients cannot register by themselves. Make one there, and enter its id in each client.',
            ),
          ]),
    ];
  } catch (error) {
    return [finding('FAIL', messageOf(error))];
  }
}

async function checkPerson(engine: Engine, subject: string, token: string): Promise<Finding> {
  const own = engine.actingAs(token, subject);
  const who = quote(subject);
  try {
    const { tokenChecked } = await own.probe(new AbortController().signal);
    return tokenChecked
      ? { verdict: 'ok', subject: 'person', text: `${engine.info.api.title} accepts the token of ${who}.` }
      : {
          verdict: 'note',
          subject: 'person',
          text: `The token of ${who} is not checked, since no read proves it.`,
        };
  } catch (error) {
    return { verdict: 'FAIL', subject: 'person', text: `${who}: ${messageOf(error)}` };
  } finally {
    await own.close();
  }
}

export async function checkSignIn(engine: Engine, signIn: SignIn): Promise<Finding[]> {
  const { issuer, publicUrl, subjects, tokensFile, tokenHeader, nameOf } = signIn;
  const tokens =
    tokensFile === undefined ? undefined : new TokenFile(tokensFile, nameOf('tokensFile')).current();
  const findings = issuer === undefined ? [] : await checkIssuer(issuer, publicUrl as string);
  for (const [subject, token] of tokens ?? []) findings.push(await checkPerson(engine, subject, token));
  const note = (text: string): Finding => ({ verdict: 'note', subject: 'person', text });
  const tokenless =
    tokens && tokenHeader === undefined ? [...(subjects ?? [])].filter((one) => !tokens.has(one)) : [];
  const unlisted = [...(tokens?.keys() ?? [])].filter((one) => subjects?.has(one) === false);
  return [
    ...findings,
    ...tokenless.map((one) => note(`${quote(one)} is refused, having no token in ${nameOf('tokensFile')}.`)),
    ...unlisted.map((one) => note(`${quote(one)} is refused, not being in ${nameOf('subjects')}.`)),
  ];
}
