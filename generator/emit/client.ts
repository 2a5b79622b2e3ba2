// The modules that a program needs to call the API without MCP.

import { StructureKind } from 'ts-morph';
import type { Endpoint } from '../../templates/runtime/upstream/endpoint.js';
import { commentText, literal } from '../escape.js';
import { type Model, type Operation, routeOf } from '../model/model.js';
import { type Layout, Module } from './module.js';

const LONGEST_COMMENT = 200;

export function apiModule({ info }: Model, layout: Layout): Module {
  const module = new Module('api.ts', layout);
  return module.constant('api', module.use('runtime', 'upstream/endpoint.ts', 'type Api'), literal(info.api));
}

/** Some specs spell out the default style of every query parameter, which would be most of this module. */
function withoutDefaults(endpoint: Endpoint): Endpoint {
  const kept = Object.entries(endpoint.encodings ?? {}).filter(
    ([place, { style = 'form', explode = true, ...rest }]) =>
      !(place.startsWith('query.') && style === 'form' && explode && Object.keys(rest).length === 0),
  );
  return { ...endpoint, encodings: kept.length > 0 ? Object.fromEntries(kept) : undefined };
}

export function endpointsModule({ operations }: Model, layout: Layout): Module {
  const module = new Module('endpoints.ts', layout);
  const keys = `keyof ${module.use('server', 'types.ts', 'type Requests')}`;
  const entries = operations.map(({ id, endpoint }) => `${id}: ${literal(withoutDefaults(endpoint))},`);
  return module.constant(
    'endpoints',
    `Record<${keys}, ${module.use('runtime', 'upstream/endpoint.ts', 'type Endpoint')}>`,
    `{\n${entries.join('\n')}\n}`,
  );
}

function commentOn(operation: Operation): string {
  const line = `${routeOf(operation)}: ${operation.description.split('\n')[0]}`;
  return commentText(line.slice(0, LONGEST_COMMENT).replace(/[\ud800-\udbff]$/, ''));
}

/** A method for the README's example. The probe is known to be harmless. */
export function firstCallOf({ operations, switches }: Model): string | undefined {
  const plain = operations.filter(
    ({ endpoint, request }) => endpoint.method === 'GET' && endpoint.effect === 'read' && !request.required,
  );
  return (plain.find(({ id }) => id === switches.probe?.operation) ?? plain[0])?.id;
}

export function clientModule({ operations }: Model, layout: Layout): Module {
  const module = new Module('client.ts', layout);
  for (const name of ['method', 'type Method']) module.use('runtime', 'client.ts', name);
  for (const name of ['type Requests', 'type Replies']) module.use('server', 'types.ts', name);
  module.use('server', 'endpoints.ts', 'endpoints');
  const connection = module.use('runtime', 'upstream/endpoint.ts', 'type Connection');
  const methods = operations.map(({ id }) => `${id}: method(upstream, endpoints.${id}),`);
  return module
    .add({ kind: StructureKind.ExportDeclaration, isTypeOnly: true, moduleSpecifier: './types.js' })
    .add({
      kind: StructureKind.ExportDeclaration,
      namedExports: ['ToolError'],
      moduleSpecifier: module.specifier('runtime', 'errors.ts'),
    })
    .interface(
      'Client',
      operations.map((operation) => ({
        name: operation.id,
        type: `Method<Requests['${operation.id}'], Replies['${operation.id}']>`,
        doc: commentOn(operation),
      })),
      { methods: [{ name: 'close', returnType: 'Promise<void>' }] },
    )
    .add({
      kind: StructureKind.Function,
      isExported: true,
      name: 'createClient',
      docs: ["Sends requests as they are given. None of the server's policies apply."],
      parameters: [{ name: 'connection', type: connection }],
      returnType: 'Client',
      statements: [
        `const upstream = new ${module.use('runtime', 'upstream/upstream.ts', 'Upstream')}(${module.use('server', 'api.ts', 'api')}, connection);`,
        `return {\n${methods.join('\n')}\nclose: () => upstream.close(),\n};`,
      ],
    });
}
