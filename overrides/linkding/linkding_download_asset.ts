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
  try {
    const { bytes } = await read.downloadAsset(request);
    const whole = { ...about, content_length: bytes.length, included_text: null, omitted_reason: null };
    const file = { bytes, contentType: asset.content_type };
    const {
      text = null,
      hint: note,
      ...part
    } = await context.file(file, { beside: whole, leavesOutBinary: true });
    return {
      ...whole,
      included_text: text,
      omitted_reason: part.unreadable ? 'binary' : null,
      note,
      ...part,
    };
  } catch (error) {
    if (!(error as { tooLarge?: boolean }).tooLarge) throw error;
    const note = 'Raise LINKDING_MAX_ATTACHMENT_BYTES to read it.';
    return { ...about, content_length: null, included_text: null, omitted_reason: 'too_large', note };
  }
};
