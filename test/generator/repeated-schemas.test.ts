import { expect, test } from 'vitest';
import { SchemaCatalog } from '../../generator/schema/catalog.js';

test('a faulty schema that is written twice is reported at both places', () => {
  const places = [];
  const catalog = new SchemaCatalog({}, 'input', (at) => places.push(at[0]));
  for (const place of ['first', 'second']) catalog.normalize({ type: 'string', pattern: '(' }, [place]);
  expect(places).toEqual(['first', 'second']);
});
