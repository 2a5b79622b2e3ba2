import type { ApiRequest, Endpoint, SendOptions } from './upstream/endpoint.js';
import type { Upstream } from './upstream/upstream.js';

/** A typed client's method. The request may be left out when it has no required part. */
export type Method<Request, Reply> =
  Record<never, never> extends Request
    ? (request?: Request, options?: SendOptions) => Promise<Reply>
    : (request: Request, options?: SendOptions) => Promise<Reply>;

export function method<Request, Reply>(upstream: Upstream, endpoint: Endpoint): Method<Request, Reply> {
  const send = (request: ApiRequest = {}, options?: SendOptions): Promise<unknown> =>
    upstream.send(endpoint, request, options);
  return send as Method<Request, Reply>;
}
