import { type ListCall, type ListedRule, TYPED } from '../../templates/policies/menu/listed-resources.js';
import type { ResourceListing } from '../../templates/runtime/contract.js';
import type { At } from '../at.js';
import type { ListCallOverride, ResourceOverride } from '../overrides/menu.js';
import { kindNamed, type MenuScope, toolNamed } from './menu-scope.js';
import type { ToolModel } from './model.js';

const JSON_TYPE = 'application/json';

interface Resource {
  listing: ResourceListing;
  listed: ListedRule | undefined;
}

export function resourceOf(name: string, declared: ResourceOverride, at: At, scope: MenuScope): Resource {
  const { list, ...rest } = declared;
  const { uriTemplate, tool } = rest;
  const variables = [...uriTemplate.matchAll(/\{\??([^}]*)\}/g)].flatMap(([, names = '']) =>
    names.split(','),
  );
  if (tool !== undefined) {
    readingTool(tool, variables, at.in('tool'), scope);
    if ((rest.mimeType ?? JSON_TYPE) !== JSON_TYPE)
      at.in('mimeType').error('wrong-type', `A tool's result is ${JSON_TYPE}.`, 'Remove this.');
  }
  const listing = { name, ...rest, ...(tool !== undefined && { mimeType: JSON_TYPE }) };
  if (!list) return { listing, listed: undefined };

  const here = at.in('list');
  const [variable = ''] = variables;
  if (variables.length !== 1 || !uriTemplate.includes(`{${variable}}`))
    here.error(
      'not-listable',
      "A listed resource's URI has one variable, its id.",
      'Write it like notes://{id}.',
    );
  if (list.search && !Object.values(list.search.with ?? {}).some((value) => String(value).includes(TYPED)))
    here.in('search').error('no-text', 'This search ignores what is typed.', `Put ${TYPED} in an argument.`);
  const kind = kindNamed(list.record, here.in('record'), scope);
  const recent = listCall(list.recent, here.in('recent'), scope);
  const search = list.search && listCall(list.search, here.in('search'), scope);
  const about = { resource: name, uriTemplate, variable, mimeType: listing.mimeType, tool };
  return {
    listing,
    listed: kind && recent && { ...about, id: kind.id, name: kind.name ?? [], recent, search },
  };
}

function listCall(call: ListCallOverride, at: At, scope: MenuScope): ListCall | undefined {
  const given = call.with ?? {};
  const tool = readingTool(call.tool, Object.keys(given), at, scope);
  if (!tool) return undefined;
  const { list } = tool.output;
  if (list !== undefined) return { tool: call.tool, with: given, list };
  return at.error('not-a-list', `${call.tool} does not give a list.`, 'Name a tool that lists the records.');
}

/** A tool that the server itself calls, with these arguments. */
function readingTool(name: string, given: string[], at: At, scope: MenuScope): ToolModel | undefined {
  const tool = toolNamed(name, at, scope);
  if (!tool) return undefined;
  if (!tool.listing.annotations.readOnlyHint || tool.builtIn)
    return at.error('not-a-read', `${name} is not a read of the app.`, 'Name a tool that only reads.');
  if (tool.output.kind === 'content' || tool.operation?.endpoint.reply.format === 'file')
    return at.error('gives-a-file', `${name} gives a file.`, 'Read this resource with a server hook.');
  const known = Object.keys(tool.input.properties ?? {});
  for (const argument of given) if (!known.includes(argument)) at.unknown('argument', argument, known);
  for (const argument of tool.input.required ?? []) {
    if (!given.includes(argument))
      at.error('missing-argument', `${name} needs ${argument}.`, 'Give it a value, or name another tool.');
  }
  return tool;
}
