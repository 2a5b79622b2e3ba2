import { buffer } from 'node:stream/consumers';
import { listen } from './loopback.js';

/** An app on loopback that keeps each request. Set `reply` to change its answer; an object goes as JSON. */
export async function recordingApp() {
  const server = await listen(async (request, response) => {
    const { method, url, headers } = request;
    const bytes = await buffer(request);
    app.seen.push({ method, url, headers, bytes, text: bytes.toString() });
    const { status = 200, type = 'application/json', body = {}, headers: more } = app.reply;
    const isRaw = typeof body === 'string' || body instanceof Uint8Array;
    response.writeHead(status, { 'content-type': type, ...more }).end(isRaw ? body : JSON.stringify(body));
  });
  const app = { ...server, seen: [], reply: {} };
  return app;
}
