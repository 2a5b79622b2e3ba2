// The protocol's side of the review view, which is an MCP App.
import { EXTENSION_ID, RESOURCE_MIME_TYPE } from '@modelcontextprotocol/ext-apps/server';
import type { ClientCapabilities, ReadResourceResult } from '@modelcontextprotocol/server';
import { fieldOf } from '../paths.js';
import { PAGE_URI } from '../review/sheet.js';

export const VIEW_CAPABILITY = { extensions: { [EXTENSION_ID]: { mimeTypes: [RESOURCE_MIME_TYPE] } } };

export function showsViews(capabilities: ClientCapabilities | undefined): boolean {
  const types = fieldOf(capabilities?.extensions?.[EXTENSION_ID], 'mimeTypes');
  return Array.isArray(types) && types.includes(RESOURCE_MIME_TYPE);
}

export async function readPage(): Promise<ReadResourceResult> {
  const { default: text } = await import('toolcast:review-page');
  // It names no domain, so a host lets the page reach none.
  const _meta = { ui: { csp: {}, prefersBorder: true } };
  return { contents: [{ uri: PAGE_URI, mimeType: RESOURCE_MIME_TYPE, text, _meta }] };
}
