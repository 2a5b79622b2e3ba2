import { promisify } from 'node:util';
import { capFor, type Incoming, Interrupted, isSuccess, type Limits } from './exchange.js';

const DECODERS = new Map<string, 'unzip' | 'brotliDecompress'>([
  ['gzip', 'unzip'],
  ['x-gzip', 'unzip'],
  ['deflate', 'unzip'],
  ['br', 'brotliDecompress'],
]);

/** An app and its proxy may each compress. Every further layer could cost a whole cap's worth of work. */
const MOST_CODINGS = 3;

/** The codings that still lie on a reply, the outermost first. */
export function codingsOf({ headers, bytes }: Incoming): string[] {
  const codings = String(headers['content-encoding'] ?? '')
    .toLowerCase()
    .split(/[\s,]+/);
  return bytes.length === 0 ? [] : codings.filter((coding) => !['', 'identity'].includes(coding)).reverse();
}

/** The size cap holds for what comes out. A reply that cannot be decoded comes back as it is. */
export async function decompressed(reply: Incoming, limits: Limits): Promise<Incoming> {
  const codings = codingsOf(reply);
  if (codings.length === 0 || codings.length > MOST_CODINGS) return reply;
  const zlib = await import('node:zlib');
  const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH } = zlib.constants;
  let { bytes } = reply;
  for (const coding of codings) {
    const decoder = DECODERS.get(coding);
    if (decoder === undefined) return reply;
    try {
      bytes = await promisify<Buffer, object, Buffer>(zlib[decoder])(bytes, {
        maxOutputLength: Math.min(capFor(reply.status, limits), 2 ** 31),
        ...(reply.partial && { finishFlush: decoder === 'unzip' ? Z_SYNC_FLUSH : BROTLI_OPERATION_FLUSH }),
      });
    } catch (error) {
      const isTooLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
      if (isTooLarge && isSuccess(reply.status)) throw new Interrupted('too-large', true);
      return reply;
    }
  }
  return { ...reply, bytes, headers: { ...reply.headers, 'content-encoding': undefined } };
}
