// Required headers that a model need not send: the spec has their value, or the HEADERS setting may.
import { formatPath, parsePath } from '../../templates/runtime/paths.js';
import { requiredParameters } from './current.js';
import type { ArgumentModel } from './default-arguments.js';
import type { Operation, ToolModel } from './model.js';

/** The spec's values for the operation's required headers, by their path in a request. */
function specValues({ endpoint }: Operation): Map<string, unknown> {
  return new Map(
    Object.entries(endpoint.headers ?? {}).map(([name, value]) => [formatPath(['header', name]), value]),
  );
}

/** As a default, the value is in the request, where the record's address, its read and a handler look for it. */
export function withSpecHeaders(list: ArgumentModel[], operation: Operation): ArgumentModel[] {
  const values = specValues(operation);
  return list.map((argument) => {
    const { to = '', default: own, ...mapping } = argument.rule;
    const isAsSent = Object.values(mapping).every((part) => part === undefined);
    if (!values.has(to) || own !== undefined || !isAsSent) return argument;
    return { ...argument, required: false, rule: { to, default: values.get(to) } };
  });
}

/** The spec's values for the headers that no argument goes to. */
export function unmappedSpecHeaders(list: ArgumentModel[], operation: Operation): Record<string, unknown> {
  const isMapped = (path: string): boolean =>
    list.some(({ rule }) => rule.to === path || rule.to === 'header');
  return Object.fromEntries([...specValues(operation)].filter(([path]) => !isMapped(path)));
}

/** Each argument that is a required header, with the header's name in lower case. A handler may need its value. */
export function headerArguments({ operation, handler, arguments: all }: ToolModel): [string, string][] {
  const required = operation && !handler ? requiredParameters(operation) : [];
  return Object.entries(all).flatMap(([name, { to = '' }]) => {
    const [place, header] = required.includes(to) ? parsePath(to) : [];
    return place === 'header' ? [[name, String(header).toLowerCase()]] : [];
  });
}
