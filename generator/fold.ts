// Makes one diagnostic of many that ask for the same thing.
import type { Diagnostic, Topic } from './source.js';

const MOST_UNFOLDED = 5;

const TOPICS: Record<Topic, { says: string; hint: string }> = {
  'uncovered-operation': {
    says: 'operations are not tools, are not used by one, and are not excluded',
    hint: 'In server.yaml, "unlisted: exclude" leaves them all out, and "unlisted: tool" makes each a tool. "exclude" takes single ones, patterns such as "/admin/*", and tags such as "tag:admin".',
  },
  'missing-undo': {
    says: 'writes do not say how they are undone, though others do',
    hint: 'Add "undo" to the file of each, with restore, inverse, or none and the reason. "undo: { none: <the reason> }" in server.yaml covers all the rest.',
  },
  'stale-exclusion': {
    says: 'exclusions match no operation',
    hint: 'Remove them from "exclude", or correct them.',
  },
  'excluded-operation': {
    says: 'files are for operations that server.yaml excludes',
    hint: 'Remove the files, or the exclusions.',
  },
  'idle-override': {
    says: 'files are for operations that are left out',
    hint: 'Give "tools" to those that you want, and remove the others.',
  },
};

/** Diagnostics of one topic fold, and so do errors with the same words in many places. Each stays at its first place. */
export function folded(list: readonly Diagnostic[], inFull: (code: string) => boolean): Diagnostic[] {
  const groups = new Map<unknown, Diagnostic[]>();
  const groupOf = (diagnostic: Diagnostic): Diagnostic[] => {
    const { severity, code, message, hint, about } = diagnostic;
    const key = about?.topic ?? (severity === 'error' ? JSON.stringify([code, message, hint]) : diagnostic);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    return group;
  };
  for (const diagnostic of list) groupOf(diagnostic).push(diagnostic);
  return list.flatMap((diagnostic) => {
    const group = groupOf(diagnostic);
    if (group.length <= MOST_UNFOLDED || inFull(diagnostic.code)) return diagnostic;
    return group[0] === diagnostic ? oneFor(diagnostic, group) : [];
  });
}

function oneFor(first: Diagnostic, group: Diagnostic[]): Diagnostic {
  const names = group.map(({ about, place }) => about?.name ?? `${place.file}:${place.line}`);
  const few = `${names.slice(0, MOST_UNFOLDED).join(', ')} and ${names.length - MOST_UNFOLDED} more`;
  const topic = first.about && TOPICS[first.about.topic];
  return {
    ...first,
    message: topic
      ? `${group.length} ${topic.says}: ${few}.`
      : `${first.message} It is in ${group.length} places: ${few}.`,
    hint: `${topic?.hint ?? first.hint} "generate --verbose" lists each.`.trim(),
  };
}
