// What a spec says of a reply beside its body: the statuses that end well, and the headers worth passing on.
import type { Api, Effect, Endpoint } from '../../templates/runtime/upstream/endpoint.js';
import { RawDocument } from '../schema/raw-schema.js';
import { entriesOf, listOf, type RawOperation, textIn } from './spec-reader.js';

const NOT_MODIFIED = 304;
const TRANSPORT =
  /^(?:content-(?:type|length|encoding|security-policy)|transfer-encoding|connection|keep-alive|date|server|vary|via|age|expires|pragma|cache-control|strict-transport-security|x-(?:frame|content-type)-options|access-control-.*)$/;
const CREDENTIAL =
  /cookie|auth(?!or(?!i[sz]))|token|secret|passw|credential|session|signature|jwt|[cx]srf|otp\b|key\b|ticket|nonce/;
const PAGING_TOKEN = /(?:page|next|prev|previous|continuation|pagination|cursor|sync)[-_]?(?:token|key)$/;

/** Beside a declared success, a 302 may as well lead to a page to sign in on. A 303 says that a write is done. */
function endingsOf(declared: string[], effect: Effect): number[] {
  const hasSuccess = declared.some((status) => status.startsWith('2'));
  const forRead = hasSuccess ? [NOT_MODIFIED] : [301, 302, 303, NOT_MODIFIED, 307, 308];
  const forWrite = hasSuccess ? [303] : [302, 303];
  const hasRange = !hasSuccess && declared.some((status) => /^3xx$/i.test(status));
  return (effect === 'read' ? forRead : forWrite).filter(
    (status) => declared.includes(String(status)) || (hasRange && status !== NOT_MODIFIED),
  );
}

function mayLeave(name: string, { schemes }: Pick<Api, 'schemes'>): boolean {
  const isKey = Object.values(schemes).some(
    (one) => one.type === 'apiKey' && one.name.toLowerCase() === name,
  );
  return !isKey && !TRANSPORT.test(name) && !CREDENTIAL.test(name.replace(PAGING_TOKEN, ''));
}

export function readReplyHead(
  { value, at }: RawOperation,
  effect: Effect,
  api: Pick<Api, 'schemes'>,
): Pick<Endpoint['reply'], 'statuses' | 'headers'> {
  const document = new RawDocument(at.source.value);
  const responses = entriesOf(value.responses);
  const declared = responses.map(([status]) => status);
  const statuses = endingsOf(declared, effect);
  const hasSuccess = declared.some((status) => status.startsWith('2'));
  const isGood = (status: string): boolean =>
    (hasSuccess ? /^2/ : /^(?:default|3xx)$/i).test(status) || statuses.includes(Number(status));
  const written = responses
    .filter(([status]) => isGood(status))
    .flatMap(([, response]) => document.parts(response))
    .flatMap(({ headers }) => entriesOf(headers))
    .map(([name, header]) => ({
      name: name.toLowerCase(),
      isSecret: document.parts(header, ['schema']).some((part) => document.isSecret(part)),
    }));
  const secret = written.filter(({ isSecret }) => isSecret).map(({ name }) => name);
  const headers = [...new Set(written.map(({ name }) => name))].filter(
    (name) => !secret.includes(name) && mayLeave(name, api),
  );
  return {
    statuses: statuses.length > 0 ? statuses : undefined,
    headers: headers.length > 0 ? headers : undefined,
  };
}

/** Whether some operation takes `If-Match` or the like. */
export function isConditional(operations: RawOperation[]): boolean {
  return operations.some(({ value, pathItem, at }) =>
    [...listOf(value.parameters), ...listOf(pathItem.parameters)]
      .flatMap((parameter) => new RawDocument(at.source.value).parts(parameter))
      .some(({ name, in: place }) => /^header if-/i.test(`${textIn(place)} ${textIn(name)}`)),
  );
}
