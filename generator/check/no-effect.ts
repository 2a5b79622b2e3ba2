import { VERSION_TARGET } from '../../templates/runtime/tool.js';
import type { At } from '../at.js';
import type { Model } from '../model/model.js';
import { checkErrorRules, refuseKeys } from '../model/refusals.js';
import { MARK } from '../model/schema-paths.js';
import type { Scope } from '../model/scope.js';
import { type JsonSchema, subschemasOf } from '../schema/json-schema.js';

/** The keys whose effect shows only in the finished model. */
export function checkEffects(model: Model, { index, overrides, server }: Scope): void {
  const { operations, tools, info } = model;
  for (const operation of operations.filter(({ version }) => version)) {
    const own = tools.filter((tool) => tool.operation === operation);
    if (own.some((tool) => Object.values(tool.arguments).some(({ to }) => to === VERSION_TARGET))) continue;
    index.files
      .get(operation.id)
      ?.at.in('guard', 'version')
      .error(
        'no-effect',
        'No argument gives the version to compare.',
        'Add one under "input", as in "expected_version: { to: version, type: string }".',
      );
  }
  const at = overrides.server?.at;
  if (!at) return;
  checkErrorRules(server.errors, at);
  if (!Object.values(info.api.schemes).some(({ type }) => type === 'apiKey'))
    refuseKeys(server, ['tokenPrefix'], 'without an API key among the security schemes of the spec', at);
  for (const [name, argument] of Object.entries(server.arguments ?? {}))
    refuseKeys(argument, ['like'], 'in a named argument', at.in('arguments', name), 'Write the keys out.');
  for (const name of [server.envelope ?? []].flat()) {
    if (operations.some(({ endpoint }) => endpoint.reply.envelope === name)) continue;
    at.in('envelope').error('no-effect', `No reply has the property "${name}".`, 'Correct it, or remove it.');
  }
  if (server.redact) checkAllowlistsApply(model, Object.keys(server.redact), at);
}

/** An allowlist on the request's schema, instead of the reply's, would let every field out. */
function checkAllowlistsApply(
  { operations, tools, catalogs, redactor }: Model,
  names: string[],
  at: At,
): void {
  const roots = [
    ...operations.map(({ reply }) => reply),
    ...tools.flatMap(({ handler }) => handler?.result ?? []),
  ];
  const keys = new Set<string>();
  const collect = (schema: JsonSchema): void => {
    for (const key of Object.keys(schema.properties ?? {})) keys.add(key);
    subschemasOf(schema).forEach(collect);
  };
  roots.forEach(collect);
  for (const name of catalogs.replies.reachable(roots)) collect(catalogs.replies.get(name));
  for (const name of names.filter((one) => !keys.has(MARK + one))) {
    if (!redactor.component(name, at.in('redact', name))) continue;
    at.in('redact', name).error(
      'no-effect',
      `No reply holds an object of the schema ${name}.`,
      "Name the schema that the operation's response refers to, or remove this list.",
    );
  }
}
