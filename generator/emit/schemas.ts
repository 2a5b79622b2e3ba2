import type { Model } from '../model/model.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { type Layout, Module } from './module.js';
import { zodExpression } from './zod.js';

/** The zod source of a schema, with the imports that it turns out to need. */
export function zodIn(module: Module, schema: JsonSchema, prefix: string): string {
  module.import({ namespaceImport: 'z', moduleSpecifier: 'zod' });
  return zodExpression(schema, {
    schema(name) {
      const moduleSpecifier = module.specifier('server', 'schemas.ts');
      if (prefix) module.import({ namespaceImport: 'schemas', moduleSpecifier });
      return prefix + name;
    },
    check(name) {
      module.import({
        namespaceImport: 'check',
        moduleSpecifier: module.specifier('runtime', 'schema-checks.ts'),
      });
      return `check.${name}`;
    },
  });
}

/** Each schema is built on first use, which also lets them refer to each other in any order. */
export function schemasModule({ tools, catalogs: { requests } }: Model, layout: Layout): Module[] {
  const module = new Module('schemas.ts', layout);
  const names = requests.reachable(tools.map(({ input }) => input));
  for (const name of names)
    module.constant(name, 'z.ZodType', `z.lazy(() => ${zodIn(module, requests.get(name), '')})`);
  return names.length > 0 ? [module] : [];
}
