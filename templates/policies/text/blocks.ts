// Blocks that editors add to Markdown. Without these rules, a `=` or `---` in one would underline a heading.
import type MarkdownIt from 'markdown-it';

type BlockRule = Parameters<MarkdownIt['block']['ruler']['push']>[1];

/** Lines from one that `opens` to one that `closes`. Without the second, they are ordinary Markdown. */
function enclosed(
  opens: (line: string, next: string, index: number) => boolean,
  closes: (line: string) => boolean,
): BlockRule {
  return (state, start, end, isOnlyAsked) => {
    const line = (index: number): string => state.getLines(index, index + 1, state.blkIndent, false).trim();
    if (!opens(line(start), line(start + 1), start)) return false;
    for (let index = start + 1; index < end; index++) {
      if (!closes(line(index))) continue;
      if (!isOnlyAsked) state.line = index + 1;
      return true;
    }
    return false;
  };
}

export function editorBlocks({ block }: MarkdownIt): void {
  const frontMatter = enclosed(
    (line, next, index) => index === 0 && line === '---' && /^[\w-]+:(\s|$)/.test(next),
    (line) => line === '---',
  );
  // A price range such as "$$ to $$$", or a formula of one line, opens nothing.
  const formula = enclosed(
    (line) => /^\$\$(\\[^$]*)?$/.test(line),
    (line) => line.endsWith('$$'),
  );
  block.ruler.before('fence', 'front_matter', frontMatter);
  block.ruler.before('fence', 'formula', formula, { alt: ['paragraph'] });
}
