// What tool search knows beyond the tool list: paths, tags, keywords and synonyms.

import { entryOf } from '../../templates/runtime/engine/search-entry.js';
import { LONGEST_PHRASE } from '../../templates/runtime/engine/search-request.js';
import { termsOf, wordsOf } from '../../templates/runtime/engine/search-words.js';
import type { SearchHints, ToolHints } from '../../templates/runtime/search-hints.js';
import { type At, closeName } from '../at.js';
import type { ToolModel } from './model.js';
import type { Scope } from './scope.js';

function checkSearchable(text: string, at: At): boolean {
  if (termsOf(text).length > 0) return true;
  at.error(
    'no-effect',
    `Search skips every word of ${JSON.stringify(text)}.`,
    'Use a word that says what is done, or to what.',
  );
  return false;
}

function hintsOf({ listing, operation }: ToolModel, { index }: Scope): ToolHints | undefined {
  if (!operation) return undefined;
  const { id, endpoint, tags } = operation;
  const file = index.files.get(id);
  const keywords = file?.value.tools?.[listing.name]?.keywords;
  for (const [place, keyword] of keywords?.entries() ?? [])
    if (file) checkSearchable(keyword, file.at.in('tools', listing.name, 'keywords', place));
  return { path: endpoint.path, effect: endpoint.effect, tags: tags.length > 0 ? tags : undefined, keywords };
}

function checkSynonyms({ tools: hints, synonyms }: SearchHints, tools: ToolModel[], at: At): void {
  const entries = tools.map(({ listing }) => entryOf(listing, hints[listing.name]));
  const isUsed = (text: string): boolean =>
    entries.some(({ weights }) => termsOf(text).every((term) => weights.has(term)));
  for (const [own, words] of Object.entries(synonyms)) {
    for (const [place, word] of words.entries()) {
      checkSearchable(word, at.in(own, place));
      if (wordsOf(word).length > LONGEST_PHRASE)
        at.in(own, place).error(
          'invalid-value',
          `A synonym has at most ${LONGEST_PHRASE} words.`,
          'Shorten it.',
        );
    }
    if (!checkSearchable(own, at.in(own)) || isUsed(own)) continue;
    const meant = closeName(own, new Set(entries.flatMap(({ nouns }) => nouns)));
    const swapped = words.find((word) => termsOf(word).length > 0 && isUsed(word));
    const order = `The API's own word comes first, as in "${swapped ? `${swapped}: [${own}]` : 'prefix: [subnet]'}".`;
    at.in(own).error(
      'unknown-word',
      `No tool speaks of ${JSON.stringify(own)}.`,
      meant && !swapped ? `Did you mean "${meant}"?` : order,
    );
  }
}

export function searchHintsOf(tools: ToolModel[], serverAt: At, scope: Scope): SearchHints {
  const hinted = tools.flatMap((tool) => {
    const hints = hintsOf(tool, scope);
    return hints ? [[tool.listing.name, hints] as const] : [];
  });
  const hints = { tools: Object.fromEntries(hinted), synonyms: scope.server.synonyms ?? {} };
  if (scope.server.synonyms && !scope.overrides.incomplete)
    checkSynonyms(hints, tools, serverAt.in('synonyms'));
  return hints;
}
