import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';

/** Turns a request away before the protocol sees it. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: number;
  /** For a 401. */
  challenge = 'Bearer';

  constructor(status: number, message: string, code = -32000) {
    super(message);
    this.status = status;
    this.code = code;
  }

  challenging(parameters: string): this {
    this.challenge = `Bearer ${parameters}`;
    return this;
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
export function sendRefusal(response: ServerResponse, { status, code, message, challenge }: Refusal): void {
  const headers = status === 401 ? { 'www-authenticate': challenge } : {};
  sendJson(response, status, { jsonrpc: '2.0', error: { code, message }, id: null }, headers);
}
