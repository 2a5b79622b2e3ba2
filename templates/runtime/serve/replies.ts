import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';

/** Turns a request away before the protocol sees it. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: number;

  constructor(status: number, message: string, code = -32000) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers: OutgoingHttpHeaders = {},
): void {
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store', ...headers });
  response.end(JSON.stringify(body));
}

/** Shaped as a JSON-RPC error, which is what clients know how to show. */
export function sendRefusal(response: ServerResponse, { status, code, message }: Refusal): void {
  const challenge = status === 401 ? { 'www-authenticate': 'Bearer' } : {};
  sendJson(response, status, { jsonrpc: '2.0', error: { code, message }, id: null }, challenge);
}
