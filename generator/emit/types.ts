import type { Model, Operation } from '../model/model.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { UPLOAD_NAME } from '../schema/upload.js';
import { type Layout, Module } from './module.js';
import { typeSource } from './type-source.js';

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

  ofReply(schema: JsonSchema, prefix = ''): string {
    return typeSource(schema, (name) => prefix + name);
  }

  ofRequest(schema: JsonSchema, prefix = ''): string {
    if (Object.keys(schema.properties ?? { some: {} }).length === 0) return 'Record<never, never>';
    return typeSource(schema, (name) => prefix + this.#requestName(name));
  }

  module(layout: Layout): Module {
    const module = new Module('types.ts', layout);
    const { operations, catalogs, tools } = this.#model;
    for (const name of this.#replyNames) module.alias(name, this.ofReply(catalogs.replies.get(name)));
    const requests = [
      ...operations.map(({ request }) => request),
      ...tools.flatMap(({ handler }) => handler?.args ?? []),
    ];
    for (const name of catalogs.requests.reachable(requests)) {
      module.alias(
        this.#requestName(name),
        typeSource(catalogs.requests.get(name), (used) => this.#requestName(used)),
      );
    }
    const replyType = ({ endpoint, reply }: Operation): string => {
      const { format } = endpoint.reply;
      if (format === 'json' || format === 'none') return this.ofReply(reply);
      const file = module.use('runtime', 'upstream/endpoint.ts', 'type Download');
      return format === 'file' ? file : `${file} | ${this.ofReply(reply)}`;
    };
    return module
      .interface(
        'Requests',
        operations.map(({ id, request }) => [id, this.ofRequest(request)]),
      )
      .interface(
        'Replies',
        operations.map((operation) => [operation.id, replyType(operation)]),
      );
  }

  #requestName(name: string): string {
    let free = name === UPLOAD_NAME ? name : `${name}Input`;
    while (this.#replyNames.has(free)) free += '$';
    return free;
  }
}
