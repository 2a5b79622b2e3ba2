import SwaggerParser from '@apidevtools/swagger-parser';
import type { Diagnostics } from '../diagnostics.js';
import type { Pointer, Source } from '../source.js';
import { messageOf } from '../user-error.js';
import { isObject, type JsonObject, splitPointer } from './pointer.js';

export type Version = '2.0' | '3.0' | '3.1' | '3.2';

interface Violation {
  instancePath: string;
  keyword: string;
  message: string;
  params: { missingProperty?: string; additionalProperty?: string; unevaluatedProperty?: string };
}

/** swagger-parser has no schema for 3.2, so such a document is held to 3.1's, apart from what 3.2 added. */
const VALIDATED_AS = {
  '2.0': { swagger: '2.0' },
  '3.0': { openapi: '3.0.3' },
  '3.1': { openapi: '3.1.0' },
  '3.2': { openapi: '3.1.0' },
};

const ADDED_IN_3_2 = new Set(
  `$self query additionalOperations querystring itemSchema itemEncoding prefixEncoding mediaTypes summary
  description parent kind name dataValue serializedValue deviceAuthorization oauth2MetadataUrl deprecated`.split(
    /\s+/,
  ),
);

// With its $refs left alone, the document is not changed and each fault is found once, where it is written.
const OPTIONS = {
  resolve: { external: false },
  dereference: { excludedPathMatcher: (): boolean => true },
  validate: { spec: false },
};

/** Warns of what breaks the OpenAPI specification. Real documents often do, and still work. */
export async function validate(
  source: Source<JsonObject>,
  version: Version,
  diagnostics: Diagnostics,
): Promise<void> {
  const warn = (pointer: Pointer, message: string): void =>
    diagnostics.warning(
      source.locate(pointer),
      'invalid-spec',
      `Not valid ${version === '2.0' ? 'Swagger' : 'OpenAPI'} ${version}: ${message}.`,
      'Generation goes on. Correct the spec if a tool comes out wrong.',
    );
  try {
    await SwaggerParser.validate({ ...source.value, ...VALIDATED_AS[version] } as never, OPTIONS);
  } catch (error) {
    if (!isObject(error) || !Array.isArray(error.details)) return warn([], messageOf(error));
    for (const { instancePath, message, params } of causes(error.details)) {
      const pointer = splitPointer(instancePath);
      const extra = params.additionalProperty ?? params.unevaluatedProperty;
      if (version === '3.2' && ADDED_IN_3_2.has(extra ?? params.missingProperty ?? '')) continue;
      if (version === '3.2' && /\/(in|style)$/.test(instancePath)) continue;
      if (extra !== undefined) warn([...pointer, extra], `"${extra}" does not belong here`);
      else warn(pointer, `${pointer.length > 0 ? `"${pointer.at(-1)}"` : 'the document'} ${message}`);
    }
  }
}

/** One fault fails every alternative of every enclosing `oneOf`. The deepest complaint is the cause. */
function causes(violations: Violation[]): Violation[] {
  const specific = violations.filter(
    ({ keyword, params }) => !['oneOf', 'anyOf', 'if'].includes(keyword) && params.missingProperty !== '$ref',
  );
  const enclosing = new Set<string>();
  for (const { instancePath } of specific) {
    for (let path = instancePath; path !== ''; ) {
      path = path.slice(0, path.lastIndexOf('/'));
      enclosing.add(path);
    }
  }
  const firstAt = new Map<string, Violation>();
  for (const violation of specific) {
    const { instancePath } = violation;
    if (!enclosing.has(instancePath) && !firstAt.has(instancePath)) firstAt.set(instancePath, violation);
  }
  return [...firstAt.values()];
}
