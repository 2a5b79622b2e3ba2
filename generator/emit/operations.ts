// The registry: each kind of record and each operation, once.
import { literal, propertyKey } from '../escape.js';
import type { Model } from '../model/model.js';
import { type Layout, Module } from './module.js';
import { operationSource } from './operation.js';

export const OPERATIONS_FILE = 'operations.ts';

export function operationsModule({ operations, kinds }: Model, layout: Layout): Module {
  const module = new Module(OPERATIONS_FILE, layout);
  const [kindType, operationType] = ['RecordKind', 'Operation'].map((name) =>
    module.use('runtime', 'operation.ts', `type ${name}`),
  );
  const names = Object.keys(kinds).map(literal).join(' | ') || 'never';
  const entries = operations.map(
    (operation) => `${propertyKey(operation.id)}: ${operationSource(module, operation)},`,
  );
  return module
    .constant('kinds', `Record<${names}, ${kindType}>`, literal(kinds))
    .constant(
      'operations',
      `Record<keyof typeof endpoints, ${operationType}>`,
      `{\n${entries.join('\n')}\n}`,
    );
}
