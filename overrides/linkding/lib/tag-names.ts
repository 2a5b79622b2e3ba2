/** The name as Linkding stores it on a bookmark. */
export function spelled(name: string): string {
  return name.trim().replaceAll(' ', '-');
}

/** Equal for names that Linkding takes for one tag. */
export function tagKey(name: string): string {
  return spelled(name).toLowerCase();
}

/** The names that are not among `others`. */
export function without(names: string[], others: string[]): string[] {
  const keys = new Set(others.map(tagKey));
  return names.filter((name) => !keys.has(tagKey(name)));
}

/** `names`, then those of `added` that are new, each once. */
export function withTags(names: string[], added: string[]): string[] {
  const all = [...names];
  for (const name of added) all.push(...without([spelled(name)], all));
  return all;
}

/** Why Linkding would store something other than the tag that was meant, if it would. */
export function tagNameProblem(name: string): string | undefined {
  const quoted = JSON.stringify(name);
  if (name.trim() === '') return 'A tag name is blank. Leave it out.';
  if (name.includes(','))
    return `Linkding would split the tag ${quoted} at its comma. Give each tag separately.`;
  if (name.trim().startsWith('#'))
    return `Linkding would keep the # in the tag ${quoted}. Leave it out; it is only for searches.`;
  if (/[^\S ]/.test(name.trim()))
    return `No search could find the tag ${quoted}. Use a hyphen between words.`;
  return undefined;
}
