import { expect, it } from 'vitest';
import { typesFor } from '../../generator/emit/type-source.js';

it.each(Object.getOwnPropertyNames(Object.prototype))(
  'a property named %s keeps its name and type',
  async (name) => {
    const properties = Object.fromEntries([
      [name, { type: 'string' }],
      [` ${name}`, { type: 'integer' }],
    ]);
    const schema = { type: 'object', properties, required: [name] };
    const typeOf = await typesFor([schema], String);
    expect(typeOf(schema).replace(/\n\s*/g, ' ')).toBe(`{ "${name}": string; " ${name}"?: number; }`);
  },
);
