import path from 'node:path';
import type { Diagnostics } from '../diagnostics.js';
import type { Source } from '../source.js';
import { bundle } from './bundle.js';
import { isRemote, openRoot, type RefOptions } from './documents.js';
import { report } from './file.js';
import { OPENAPI_SECTIONS, SWAGGER_SECTIONS } from './grammar.js';
import type { OpenApiDocument } from './openapi.js';
import { childOf, isObject, type JsonObject } from './pointer.js';
import { convertSwagger } from './swagger.js';
import { type Version, validate } from './validate.js';

export { resolvePointer } from './pointer.js';

/**
 * One OpenAPI 3.x document, as a tree. Every `$ref` that leads somewhere reads
 * `#/components/<section>/<name>`; the others are left as they were written.
 */
export interface Spec extends Source<OpenApiDocument> {
  /** Where it was fetched from, after redirects. Relative server URLs start here. */
  url?: string;
}

export interface SpecOptions extends RefOptions {
  /** Files, applied in this order. */
  overlays?: readonly string[] | undefined;
}

export async function loadSpec(
  fileOrUrl: string,
  options: SpecOptions,
  diagnostics: Diagnostics,
): Promise<Spec | undefined> {
  let root = await openRoot(fileOrUrl, diagnostics);
  if (root && options.overlays?.length && versionOf(root, diagnostics))
    root = await (await import('./overlay.js')).applyOverlays(root, options.overlays, diagnostics);
  // After an action that failed there is still a spec, so `diff` can call that action stale.
  const earlier = diagnostics.all.length;
  const version = root && versionOf(root, diagnostics);
  if (!root || !version) return undefined;

  const bundled = await bundle(
    root,
    version === '2.0' ? SWAGGER_SECTIONS : OPENAPI_SECTIONS,
    options,
    diagnostics,
  );
  if (diagnostics.all.slice(earlier).some(({ severity }) => severity === 'error')) return undefined;
  const { value } = bundled;
  value.paths ??= {};
  if (!isObject(value.paths)) {
    const hint = 'Write it as "/things:" with the methods below.';
    diagnostics.error(
      bundled.locate(['paths']),
      'not-openapi',
      '"paths" does not map paths to operations.',
      hint,
    );
    return undefined;
  }
  value.info = completeInfo(bundled);
  await validate(bundled, version, diagnostics);

  const source = version === '2.0' ? await convertSwagger(bundled, diagnostics) : bundled;
  if (!source) return undefined;
  if (!/^3\.\d\.\d/.test(String(source.value.openapi))) source.value.openapi = `${version}.0`;
  return {
    ...source,
    value: source.value as unknown as OpenApiDocument,
    ...(isRemote(root.base.href) && { url: root.base.href }),
  };
}

function versionOf(root: Source, diagnostics: Diagnostics): Version | undefined {
  const key = childOf(root.value, 'openapi') === undefined ? 'swagger' : 'openapi';
  const written = childOf(root.value, key);
  if (typeof written !== 'string' && typeof written !== 'number') {
    return report(diagnostics, root.locate([key]), {
      code: 'not-openapi',
      message: 'This is not an OpenAPI document: it has no "openapi" or "swagger" version at the top.',
      hint:
        childOf(root.value, 'overlay') === undefined
          ? 'Name the main YAML or JSON file of the API description, not a web page that shows it.'
          : 'It is an overlay. Name the spec, and give this file with --overlay.',
    });
  }
  // Unquoted, `3.0` is the number 3.
  const version = `${written}.0`.split('.', 2).join('.');
  if (key === 'swagger' && version === '2.0') return version;
  if (key === 'openapi' && (version === '3.0' || version === '3.1' || version === '3.2')) return version;
  return report(diagnostics, root.locate([key]), {
    code: 'unsupported-version',
    message: `"${key}: ${written}" is not a version that can be read.`,
    hint: 'Use "swagger: 2.0", or "openapi:" with 3.0.x, 3.1.x or 3.2.x.',
  });
}

function completeInfo(source: Source<JsonObject>): JsonObject {
  const info = isObject(source.value.info) ? source.value.info : {};
  const text = (key: string): string | undefined => {
    const value = info[key];
    if (typeof value !== 'number') return typeof value === 'string' ? value : undefined;
    // Unquoted, the version `1.10` is the number 1.1, so the digits are taken from the file.
    const { excerpt, column } = source.locate(['info', key]);
    const digits = /^[^:]*:\s*([\d.]+)/.exec(excerpt.slice(column - 1))?.[1];
    return digits && Number(digits) === value ? digits : String(value);
  };
  return { ...info, title: text('title') ?? path.parse(source.file).name, version: text('version') ?? '0' };
}
