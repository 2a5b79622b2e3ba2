import * as z from 'zod';
import type { SettingSpec } from './contract.js';
import { hasUnclearHome, UNCLEAR_HOME } from './home.js';
import { followsEnvironment } from './upstream/proxy.js';

const PATH_KEYS = ['journalDir', 'uploadDir', 'signInTokensFile'];
export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
export const BASE_PATH = /^(?:\/[^\s?#{}]*)?$/;
const NO_CONTROLS = /^\P{Cc}*$/u;

/**
 * Turns a variable's trimmed text into the setting's value. Every message finishes a sentence that
 * starts with the variable's name, and none quotes the text.
 */
export function settingSchema(spec: SettingSpec, scale = 1): z.ZodType<unknown, string> {
  switch (spec.type) {
    case 'text':
      return textSchema(spec);
    case 'url':
      return urlSchema(spec);
    case 'proxy':
      return proxySchema();
    case 'path':
      return z.string().regex(BASE_PATH, 'must be a path such as /api/v1, or / for none');
    case 'boolean':
      return z.stringbool({ truthy: ['true', '1'], falsy: ['false', '0'], error: 'must be true or false' });
    case 'literalTrue':
      return z.string().transform((text) => text === 'true');
    case 'integer':
    case 'number':
      return numberSchema(spec, scale);
    case 'list':
      return z
        .string()
        .transform((text) => text.split(/[\s,]+/).filter(Boolean))
        .refine((entries) => entries.length > 0, 'must list at least one entry, or be left empty');
    case 'choice':
      return z
        .string()
        .transform((text) => spec.choices?.find((choice) => choice.toLowerCase() === text.toLowerCase()))
        .refine((choice) => choice !== undefined, `must be one of: ${spec.choices?.join(', ')}`);
    case 'headers':
      return headersSchema();
  }
}

function textSchema({ key, min = 0, max = Infinity }: SettingSpec): z.ZodType<string, string> {
  return z
    .string()
    .regex(NO_CONTROLS, 'must be one line of UTF-8 text')
    .min(min, `must have at least ${min} characters`)
    .max(max, `must have at most ${max} characters`)
    .refine((text) => !PATH_KEYS.includes(key) || !hasUnclearHome(text), UNCLEAR_HOME);
}

function urlSchema({ key }: SettingSpec): z.ZodType<string, string> {
  return (
    z
      .string()
      .regex(/^https?:\/\//i, { error: 'must start with http:// or https://', abort: true })
      .refine((text) => URL.canParse(text) && !/\s/.test(text), { error: 'is not a valid URL', abort: true })
      .regex(/^[^?#]*$/, 'must not have a query (?) or a fragment (#)')
      .transform((text) => new URL(text))
      .refine(
        (url) => !url.username && !url.password,
        'must not hold a user name or password: credentials have settings of their own',
      )
      // An instance is a prefix, the same with or without its last slash. Other URLs are called as given.
      .transform((url) => (key === 'url' ? url.href.replace(/\/+$/, '') : url.href))
  );
}

function proxySchema(): z.ZodType<string, string> {
  const isAddress = (text: string): boolean =>
    /^https?:\/\/[^\s/?#]+\/?$/i.test(text) && URL.canParse(text) && !/%(?![\da-f]{2})/i.test(text);
  return z
    .string()
    .refine(
      (text) => followsEnvironment(text) || isAddress(text),
      'must be env, or an address such as http://user:password@proxy.example:3128, with any / ? # or % in the password percent-encoded',
    );
}

function numberSchema(spec: SettingSpec, scale: number): z.ZodType<number, string> {
  const { min = 0, max, zeroIsOff = false } = spec;
  const whole = spec.type === 'integer' && scale === 1;
  const range = max === undefined ? `of ${min / scale} or more` : `from ${min / scale} to ${max / scale}`;
  const error = `must be a ${whole ? 'whole ' : ''}number ${range}${zeroIsOff ? ', or 0 for off' : ''}`;
  return z
    .string()
    .regex(whole ? /^-?\d+$/ : /^-?\d*\.?\d+$/, error)
    .transform((text) => (spec.type === 'integer' ? Math.round(Number(text) * scale) : Number(text) * scale))
    .refine(
      (value) => (zeroIsOff && value === 0) || (value >= min && value <= (max ?? Number.MAX_SAFE_INTEGER)),
      error,
    );
}

function headersSchema(): z.ZodType<Record<string, string>, string> {
  const error = 'must be a JSON object of header names and one-line texts, like {"X-Name":"text"}';
  const value = z.string(error).regex(NO_CONTROLS, error);
  return z
    .string()
    .transform((text): unknown => {
      try {
        return JSON.parse(text);
      } catch {
        return undefined;
      }
    })
    .pipe(z.record(z.string().regex(HEADER_NAME), value, error));
}
