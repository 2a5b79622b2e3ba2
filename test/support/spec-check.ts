import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { load } from 'js-yaml';

export interface Reply {
  method: string;
  /** A path with its base path, or a whole URL. The query is ignored. */
  url: string;
  status: number;
  contentType?: string | null;
  /** Parsed, if the reply is JSON. */
  body?: unknown;
}

export interface SpecChecker {
  /** Each way in which the reply departs from the spec. An unknown route, status or media type is one. */
  problems(reply: Reply): string[];
}

interface DeclaredResponse {
  $ref?: string;
  content?: Record<string, { schema?: unknown }>;
}

export interface Spec {
  servers?: { url: string }[];
  paths: Record<string, Record<string, { responses: Record<string, DeclaredResponse> }>>;
  components?: { responses?: Record<string, DeclaredResponse> };
}

const checkers: Record<string, SpecChecker> = {};

/** Holds replies against `specs/<app>.yaml`. */
export function specChecker(app: string): SpecChecker {
  const file = new URL(`../../specs/${app}.yaml`, import.meta.url);
  checkers[app] ??= checkerFor(load(readFileSync(file, 'utf8')) as Spec);
  return checkers[app];
}

export function checkerFor(spec: Spec): SpecChecker {
  const ajv = new Ajv2020({ strict: false, allErrors: true, logger: false });
  addFormats(ajv);
  ajv.addSchema(spec, 'spec');
  const basePath = pathOf(spec.servers?.[0]?.url ?? '').replace(/\/$/, '');
  // Fewest parameters first, so that /items/archived wins over /items/{id}.
  const routes = Object.keys(spec.paths)
    .sort((a, b) => a.split('{').length - b.split('{').length)
    .map((template) => ({ template, pattern: patternOf(basePath + template) }));

  function departures({ method, url, status, contentType, body }: Reply): string[] {
    const verb = method.toLowerCase();
    const path = pathOf(url);
    const route = routes.find(({ template, pattern }) => spec.paths[template][verb] && pattern.test(path));
    if (!route) return ['the spec has no such operation'];

    const { responses } = spec.paths[route.template][verb];
    const code = [String(status), `${String(status)[0]}XX`, 'default'].find((key) => key in responses);
    if (!code) return ['the spec has no such status'];

    const shared = responses[code].$ref?.split('/').at(-1);
    const place = shared
      ? ['components', 'responses', shared]
      : ['paths', route.template, verb, 'responses', code];
    const response = shared ? spec.components?.responses?.[shared] : responses[code];
    if (!response) return [`the spec has no response named ${shared}`];
    const { content } = response;
    if (!content) return body === undefined || body === null || body === '' ? [] : ['the spec has no body'];

    const type = (contentType ?? '').split(';')[0].trim().toLowerCase();
    const media = [type, `${type.split('/')[0]}/*`, '*/*'].find((key) => key in content);
    if (!media) return [`the spec has no media type "${type}"`];
    if (!media.endsWith('json') || !content[media].schema) return [];

    const validate = ajv.getSchema(`spec#/${[...place, 'content', media, 'schema'].map(escaped).join('/')}`);
    if (!validate) return ['the schema could not be compiled'];
    if (validate(body)) return [];
    return (validate.errors ?? []).map((error) => `body${error.instancePath} ${error.message}`);
  }

  return {
    problems: (reply) =>
      departures(reply).map((what) => `${reply.method} ${pathOf(reply.url)} ${reply.status}: ${what}`),
  };
}

function pathOf(url: string): string {
  return url.replace(/^[^/]*\/\/[^/]*/, '').replace(/\?.*/s, '');
}

function patternOf(template: string): RegExp {
  const literals = template.split(/\{[^}]+\}/).map((part) => part.replace(/[.*+?^$()|[\]\\]/g, '\\$&'));
  return new RegExp(`^${literals.join('[^/]+')}$`);
}

function escaped(pointerSegment: string): string {
  return encodeURIComponent(pointerSegment.replaceAll('~', '~0').replaceAll('/', '~1'));
}
