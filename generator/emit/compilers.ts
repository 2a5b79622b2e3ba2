// `import` would scan each of these large CommonJS files for its exports before it runs it: over a second in all.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

export const { Project, StructureKind, VariableDeclarationKind }: typeof import('ts-morph') =
  require('ts-morph');

export const ts: typeof import('typescript') = require('typescript');

/** The package's index would also load a linter and a bundler, which nothing here uses. */
export const transformSchemaObject: typeof import('openapi-typescript').transformSchemaObject =
  require('openapi-typescript/dist/transform/schema-object.cjs').default;
