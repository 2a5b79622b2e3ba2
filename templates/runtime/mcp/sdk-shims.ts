/**
 * A bundle puts this in place of `@modelcontextprotocol/server/_shims`, whose default validator loads
 * ajv at start-up. Arguments are checked with zod, so nothing asks the SDK to validate a JSON Schema.
 */
export { default as process } from 'node:process';

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error('This server is bundled without a JSON Schema validator.');
  }
}
