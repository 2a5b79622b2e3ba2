// A real oidc-provider on loopback, and a person who signs in at it.
import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import Provider from 'oidc-provider';
import { onTestFinished, vi } from 'vitest';
import { listen } from '../support/loopback.js';

export async function newKey() {
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  return {
    privateKey,
    jwk: { ...(await exportJWK(privateKey)), kid: randomUUID(), alg: 'RS256', use: 'sig' },
  };
}

function providerAt(url: string, keys, lifetime: () => number) {
  // It warns each time that it keeps its state in memory.
  const warnings = vi.spyOn(console, 'warn').mockReturnValue();
  const provider = new Provider(url, {
    jwks: { keys: keys.map(({ jwk }) => jwk) },
    cookies: { keys: ['only-for-tests'] },
    ttl: {
      AccessToken: lifetime,
      Grant: 600,
      IdToken: 600,
      Interaction: 600,
      RefreshToken: 600,
      Session: 600,
    },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    issueRefreshToken: () => true,
    interactions: { url: (_, { uid }) => `${url}/interaction/${uid}` },
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_, audience) => ({ audience, scope: '', accessTokenFormat: 'jwt' }),
      },
    },
  });
  warnings.mockRestore();
  return { provider, handle: provider.callback() };
}

/** It signs in whoever the browser names in `x-person`, who consents to all that is asked. */
async function interact(provider, request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const accountId = request.headers['x-person'];
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

export async function startIssuer() {
  let key = await newKey();
  const server = await listen((request, response) => {
    issuer.requests.push(`${request.method} ${request.url}`);
    if (issuer.isDown) return void response.writeHead(503).end();
    if (!request.url.startsWith('/interaction/')) return void current.handle(request, response);
    interact(current.provider, request, response).catch((error) =>
      response.writeHead(500).end(error.message),
    );
  });
  onTestFinished(server.close);
  let current = providerAt(server.url, [key], () => issuer.lifetime);
  const issuer = {
    url: server.url,
    requests: [] as string[],
    isDown: false,
    /** Of the next access token, in seconds. */
    lifetime: 120,
    /** Withdraws the key, and signs with a new one. */
    async rotate() {
      key = await newKey();
      current = providerAt(server.url, [key], () => issuer.lifetime);
    },
    /** A token that no flow would give, for what the server must refuse. */
    sign(claims, signer = key) {
      const now = Math.floor(Date.now() / 1000);
      return new SignJWT({ iss: server.url, exp: now + 3600, ...claims })
        .setProtectedHeader({ alg: 'RS256', kid: signer.jwk.kid })
        .sign(signer.privateKey);
    },
  };
  return issuer;
}

/** What a host keeps for the SDK's OAuth client. Its browser follows the issuer's redirects as `person`. */
export function hostOf(person: string, issuerUrl: string) {
  // Never visited: the browser stops at the first address that is not the issuer's.
  const redirectUrl = 'http://127.0.0.1/callback';
  const kept = {};
  const slot = (name) => [() => kept[name], (value) => void Object.assign(kept, { [name]: value })];
  const [[clientInformation, saveClientInformation], [tokens, saveTokens]] = [slot('client'), slot('tokens')];
  const [[codeVerifier, saveCodeVerifier], [discoveryState, saveDiscoveryState]] = [
    slot('verifier'),
    slot('discovery'),
  ];
  return {
    ...{ kept, redirectUrl, clientInformation, saveClientInformation, tokens, saveTokens },
    ...{ codeVerifier, saveCodeVerifier, discoveryState, saveDiscoveryState },
    clientMetadata: {
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      token_endpoint_auth_method: 'none',
    },
    async redirectToAuthorization(start: URL) {
      const cookies = new Map();
      let address = start;
      while (address.origin === issuerUrl) {
        const headers = { 'x-person': person, cookie: [...cookies.values()].join('; ') };
        const reply = await fetch(address, { headers, redirect: 'manual' });
        for (const cookie of reply.headers.getSetCookie())
          cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
        if (!reply.headers.has('location')) throw new Error(`The issuer stopped: ${await reply.text()}`);
        address = new URL(reply.headers.get('location'), address);
      }
      Object.assign(kept, { asked: start.searchParams, callback: address.searchParams });
    },
  };
}
