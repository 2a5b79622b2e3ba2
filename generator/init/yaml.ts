import yaml from 'js-yaml';
import { commentText } from '../escape.js';

const COMMENT_WIDTH = 108;

/** A paragraph of an override file: sentences, then keys. */
export interface Section {
  comment: string[];
  value?: object;
  /** Keys that are written as a comment, for a person to fill in. */
  example?: object;
}

function dump(value: object): string[] {
  // A list of names takes one line, not one for each.
  const flowLevel = 'records' in value ? 3 : 2;
  return yaml.dump(value, { flowLevel, lineWidth: -1, noRefs: true, quotingType: '"' }).trimEnd().split('\n');
}

function commentLines(sentence: string): string[] {
  // YAML forbids non-characters even in a comment, and editors obey a comment that names their language server.
  const text = commentText(sentence)
    .replace(/[\p{Cs}\p{Noncharacter_Code_Point}]/gu, '\uFFFD')
    .replaceAll('yaml-language-server', 'yaml language server');
  const lines = text.match(new RegExp(`\\S.{0,${COMMENT_WIDTH - 1}}(?= |$)|\\S+`, 'gu')) ?? [];
  return lines.map((line) => `# ${line}`);
}

export function yamlText(sections: Section[]): string {
  const paragraphs = sections.map(({ comment, value, example }) =>
    [
      ...comment.flatMap(commentLines),
      ...(value ? dump(value) : []),
      ...(example ? dump(example).map((line) => `# ${line}`) : []),
    ].join('\n'),
  );
  return `${paragraphs.join('\n\n')}\n`;
}
