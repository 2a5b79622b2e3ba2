import type { Operation } from '../runtime/operation.js';

interface Rule {
  param: string;
  default: string[];
  always?: string[];
  /** The parameter is an array, not comma-separated text. */
  asArray?: boolean;
}

/** For apps whose reads return only the fields that are asked for. */
export function requestFields(rule: Rule): NonNullable<Operation['fields']> {
  return (request) => {
    const given = request.query?.[rule.param];
    const asked = given === undefined ? rule.default : String(given).split(',');
    const fields = [...new Set([...asked, ...(rule.always ?? [])])];
    return {
      ...request,
      query: { ...request.query, [rule.param]: rule.asArray ? fields : fields.join(',') },
    };
  };
}
