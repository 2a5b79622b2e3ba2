import { MOST_MESSAGE_BYTES } from '../../runtime/results/message.js';
import type { Download } from '../../runtime/upstream/endpoint.js';

/** How to get a file's own bytes, which base64 makes a third longer. */
export function aboutOriginal({ bytes }: Download): string {
  return (bytes.length * 4) / 3 < MOST_MESSAGE_BYTES
    ? 'original: true gives the file itself.'
    : `The file itself is too large for a message. In a terminal, the server's "call" command gives it with original: true.`;
}
