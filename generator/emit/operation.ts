// Renders an operation with the call sites of its policies.
import fs from 'node:fs';
import Handlebars from 'handlebars';
import { literal, objectWith } from '../escape.js';
import type { Operation } from '../model/model.js';
import { isSurveyed } from '../model/paging.js';
import { toolcastPath } from '../package/home.js';
import type { Module } from './module.js';

const PAGING = { page: 'byPage', offset: 'byOffset', cursor: 'byCursor' };

const handlebars = Handlebars.create();
handlebars.registerHelper({
  literal: (value: unknown) => literal(value),
  /** `{{use "merge.ts" "mergeUpdate"}}` imports that function of a policy, and stands for its name. */
  use: (file: string, name: string, { data }: Handlebars.HelperOptions) =>
    (data.module as Module).use('runtime', `policies/${file}`, name),
});
const folder = toolcastPath('templates/policies');
const templates = new Map(
  fs
    .readdirSync(folder)
    .filter((file) => file.endsWith('.hbs'))
    .map((file) => {
      const template = handlebars.compile(fs.readFileSync(`${folder}/${file}`, 'utf8').trim(), {
        strict: true,
        noEscape: true,
      });
      return [file.replace(/\.hbs$/, ''), template] as const;
    }),
);
handlebars.registerPartial(Object.fromEntries(templates));

export function callSite(module: Module, template: string, data: object): string {
  const render = templates.get(template);
  if (!render) throw new Error(`There is no ${template}.hbs among the policies.`);
  return render(data, { data: { module } });
}

/** An object literal with a line for each member that has a value. */
export function block(members: Record<string, string | false | undefined>): string {
  const lines = Object.entries(members).flatMap(([key, source]) =>
    source ? [key === source ? `${key},` : `${key}: ${source},`] : [],
  );
  return `{\n${lines.join('\n')}\n}`;
}

export function optional(value: unknown): string | undefined {
  return value === undefined ? undefined : literal(value);
}

export function membershipSource({ owner, member, ...rest }: NonNullable<Operation['membership']>): string {
  return objectWith({ owner: `kinds.${owner}`, member: `kinds.${member}` }, rest);
}

export function operationSource(module: Module, operation: Operation): string {
  const { id, current, merge, fetchedUrls, version, confirm, undo, page, fields, hooksFile } = operation;
  const { shows, target, membership } = operation;
  const own = hooksFile && fromOverrides(module, hooksFile, `hooks as ${id}Hooks`);
  const kindIn = (kind: string): string => `kinds.${kind}`;
  const site = (template: string, data: object): string => callSite(module, template, data);
  const guards = [
    ...(fetchedUrls.length > 0
      ? [site('fetched-url', { rule: { paths: fetchedUrls, schemes: operation.urlSchemes } })]
      : []),
    ...(version ? [site('version', { field: version })] : []),
  ];
  const undoing = undo && site(`undo-${undo.form}`, undo);
  return block({
    endpoint: `${module.use('server', 'endpoints.ts', 'endpoints')}.${id}`,
    shows: shows && `{ kinds: [${shows.kinds.map(kindIn).join(', ')}], how: ${literal(shows.how)} }`,
    target: target && objectWith({ kind: kindIn(target.kind) }, { ...target, kind: undefined }),
    current: current && site('current', current),
    guards: guards.length > 0 && `[${guards.join(', ')}]`,
    merge:
      merge &&
      site('merge', {
        rule: {
          keep: merge.keep ?? [],
          keepIfPresent: merge.keepIfPresent,
          keepAllBut: operation.keepAllBut,
          noNull: operation.keepNoNull,
        },
      }),
    confirm: confirm && site('confirm', { rule: confirm }),
    undo:
      undo?.form === 'inverse' && undo.file
        ? site('undo-file', { rule: undo.file, inverse: undoing })
        : undoing,
    undoneBy: operation.undoUses.length > 0 && literal(operation.undoUses),
    lock: optional(operation.lock),
    checkWith: optional(operation.checkWith),
    paging:
      page &&
      (isSurveyed(page)
        ? site('survey', { rule: page })
        : site('paging', { style: PAGING[page.style], rule: { ...page, style: undefined } })),
    fields: fields && site('fields', { rule: fields }),
    cache: optional(operation.cache),
    hooks: membership ? site('members', { membership: membershipSource(membership), own }) : own,
  });
}

export function fromOverrides(module: Module, file: string, name: string, contract?: string): string {
  const value = module.use('overrides', file, name);
  return `${module.use('runtime', 'handler.ts', 'untyped')}(${contract ? `${value} satisfies ${contract}` : value})`;
}
