import type { Context } from '../../../generated/joplin/handlers.js';
import type { Resource } from '../../../generated/joplin/types.js';
import { having } from './records.js';

export interface Attachment {
  name: string;
  contentType: string;
  bytes: Uint8Array;
}

export const UNKNOWN_TYPE = 'application/octet-stream';

/** Joplin forgets the name of most uploads, and keeps it only as the title. */
export function nameOf(resource: Resource): string {
  return resource.filename || resource.title || 'attachment';
}

/** Joplin stores a file without an extension under a name made from its type, and loses it when the type is set. */
export function extensionOf(filename: string, mime: string): string {
  const own = /.\.([a-z\d]{1,16})$/i.exec(filename)?.[1];
  return own ?? (mime === 'text/plain' ? 'txt' : /\/([a-z\d]{1,16})$/i.exec(mime)?.[1]) ?? 'bin';
}

/** The recorded size refuses a large file without a download; the download is capped too, in case it lies. */
export async function download(context: Context, id: string): Promise<Attachment> {
  const resource = having(context, await context.read.getResource({ path: { id } }), ['size']);
  const limit = context.settings.maxAttachmentBytes;
  if (resource.size > limit) {
    throw context.refuse(
      `The attachment has ${resource.size} bytes, over the limit of ${limit}. Raise MCP_MAX_ATTACHMENT_BYTES to read it.`,
    );
  }
  const { bytes } = await context.read.downloadResource({ path: { id } });
  return { name: nameOf(resource), contentType: resource.mime || UNKNOWN_TYPE, bytes };
}

export function base64Of({ bytes }: Attachment): string {
  return Buffer.from(bytes).toString('base64');
}
