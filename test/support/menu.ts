import { UriTemplate } from '@modelcontextprotocol/client';
import { expect } from 'vitest';

export const JOBS = ['weekly_review', 'file_inbox', 'tidy_tags', 'merge_duplicates'];

export async function completions({ client }, ref: object, name: string, value: string): Promise<string[]> {
  return (await client.complete({ ref, argument: { name, value } })).completion.values;
}

/**
 * Picks a record as a person does. `add(title)` stores a new one, and gives its id. The one that is looked for
 * is older than the listed ones, and its title holds what a search grammar or a URI could misread.
 */
export async function pickByTitle(session, uriTemplate: string, word: string, add) {
  const { client } = session;
  const template = new UriTemplate(uriTemplate);
  const [variable] = template.variableNames;
  const complete = (typed) =>
    completions(session, { type: 'ref/resource', uri: uriTemplate }, variable, typed);
  const read = async (uri) => (await client.readResource({ uri })).contents[0].text;

  const old = await add(`Café ${word} "or" tag:x/y, 50% (draft)`);
  let newest: unknown;
  for (let index = 0; index < 51; index++) newest = await add(`Filler ${index}`);

  const { resources } = await client.listResources();
  const listed = resources.filter(({ uri }) => template.match(uri));
  expect(listed[0]).toMatchObject({
    uri: template.expand({ [variable]: String(newest) }),
    name: 'Filler 50',
  });
  expect(listed.length).toBeLessThanOrEqual(50);
  expect(await read(listed[0].uri)).toContain('Filler 50');
  expect((await complete(''))[0]).toBe(`Filler 50 (id ${newest})`);

  const completed = `Café ${word} "or" tag:x y 50 (draft) (id ${old})`;
  for (const typed of [word.toUpperCase(), `café ${word}`, `${word} "or" tag:x/`])
    expect(await complete(typed)).toEqual([completed]);
  expect(await complete(`${word} "and`)).toEqual([]);
  for (const uri of [template.expand({ [variable]: completed }), uriTemplate.replace(/\{.*/, completed)])
    expect(await read(uri)).toContain('50% (draft)');
}

/** The text of each prompt, with its defaults. */
export async function promptTexts({ client }): Promise<Record<string, string>> {
  const texts = {};
  for (const { name } of (await client.listPrompts()).prompts)
    texts[name] = (await client.getPrompt({ name })).messages[0].content.text;
  return texts;
}
