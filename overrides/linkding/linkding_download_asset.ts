import { isUtf8 } from 'node:buffer';
import type { Handlers } from '../../generated/linkding/handlers.js';

export const handler: Handlers['linkding_download_asset'] = async (args, context) => {
  const { bookmark_id, asset_id } = args;
  const { read, request, refuse } = context;
  const asset = await read.getAsset(request);
  if (asset.status !== 'complete') {
    const advice =
      asset.status === 'pending' ? 'is still being made. Try again later.' : 'failed, so it has no content.';
    throw refuse(`Snapshot ${asset_id} ${advice}`, 'not-found');
  }

  // The reply's headers have no length, and garble a name that is not ASCII.
  const about = { bookmark_id, asset_id, content_type: asset.content_type, filename: asset.display_name };
  const file = await read.downloadAsset(request).catch((error: { tooLarge?: boolean }) => {
    if (!error.tooLarge) throw error;
  });
  if (!file) return { ...about, content_length: null, included_text: null, omitted_reason: 'too_large' };
  const whole = { ...about, content_length: file.bytes.length, included_text: null, omitted_reason: null };
  const text = textOf(file.bytes, asset.content_type);
  if (text === undefined) return { ...whole, omitted_reason: 'binary' };
  const format = /html/i.test(asset.content_type) ? 'html' : 'plain';
  const { text: included_text = null, hint: note, ...part } = context.text(text, { format, beside: whole });
  return { ...whole, included_text, note, ...part };
};

function textOf(bytes: Uint8Array, contentType: string): string | undefined {
  // Browsers upload Markdown and source files with no type, or as octet-stream.
  const isUntyped = contentType === '' || contentType === 'application/octet-stream';
  const isText = /^text\/|[/+](json|xml|yaml|javascript)$/i.test(contentType);
  return isText || (isUntyped && isUtf8(bytes) && !bytes.includes(0))
    ? new TextDecoder().decode(bytes)
    : undefined;
}
