import type { Model, Operation } from '../model/model.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { UPLOAD_NAME } from '../schema/upload.js';
import { type Layout, Module } from './module.js';
import { type TypeOf, typesFor } from './type-source.js';

/** Elsewhere an object without properties takes any. Here it takes none. */
export function argumentsType(schema: JsonSchema, typeOf: TypeOf): string {
  return schema.properties && Object.keys(schema.properties).length === 0
    ? 'Record<never, never>'
    : typeOf(schema);
}

/** Names and writes the API's types. A schema is `Name` in a reply and `NameInput` in a request. */
export class Types {
  readonly #model: Model;
  readonly #replyNames: ReadonlySet<string>;

  constructor(model: Model) {
    this.#model = model;
    const results = model.tools.flatMap(({ handler }) => handler?.result ?? []);
    this.#replyNames = new Set(
      model.catalogs.replies.reachable([...model.operations.map(({ reply }) => reply), ...results]),
    );
  }

  ofReplies(schemas: readonly JsonSchema[], prefix = ''): Promise<TypeOf> {
    return typesFor(schemas, (name) => prefix + name);
  }

  ofRequests(schemas: readonly JsonSchema[], prefix = ''): Promise<TypeOf> {
    return typesFor(schemas, (name) => prefix + this.#requestName(name));
  }

  async module(layout: Layout): Promise<Module> {
    const module = new Module('types.ts', layout);
    const { operations, catalogs, tools } = this.#model;
    const requests = operations.map(({ request }) => request);
    const requestNames = catalogs.requests.reachable([
      ...requests,
      ...tools.flatMap(({ handler }) => handler?.args ?? []),
    ]);
    const namedReplies = new Map([...this.#replyNames].map((name) => [name, catalogs.replies.get(name)]));
    const namedRequests = new Map(
      requestNames.map((name) => [this.#requestName(name), catalogs.requests.get(name)]),
    );
    const ofReply = await this.ofReplies([...namedReplies.values(), ...operations.map(({ reply }) => reply)]);
    const ofRequest = await this.ofRequests([...namedRequests.values(), ...requests]);
    for (const [name, schema] of namedReplies) module.alias(name, ofReply(schema));
    for (const [name, schema] of namedRequests) module.alias(name, ofRequest(schema));
    const replyType = ({ endpoint, reply }: Operation): string => {
      const { format } = endpoint.reply;
      if (format === 'json' || format === 'none') return ofReply(reply);
      const file = module.use('runtime', 'upstream/endpoint.ts', 'type Download');
      return format === 'file' ? file : `${file} | ${ofReply(reply)}`;
    };
    return module
      .interface(
        'Requests',
        operations.map(({ id, request }) => ({ name: id, type: argumentsType(request, ofRequest) })),
      )
      .interface(
        'Replies',
        operations.map((operation) => ({ name: operation.id, type: replyType(operation) })),
      );
  }

  #requestName(name: string): string {
    let free = name === UPLOAD_NAME ? name : `${name}Input`;
    while (this.#replyNames.has(free)) free += '$';
    return free;
  }
}
