import type { Context, ServerHooks } from '../../../generated/linkding/handlers.js';

type Values = Record<string, unknown>;

interface Feature {
  /** The subject of a sentence. */
  name: string;
  /** The first Linkding 1.x that has it. */
  since: number;
  /** What else an older one means for a user. */
  also?: string;
  /** The operations that an older one does not have. */
  operations?: RegExp;
  /** Whether a query or a body has something that an older one ignores or misreads without an error. */
  usedBy?: (values: Values) => boolean;
}

/** Oldest first. */
const FEATURES = {
  assets: {
    name: 'Working with files and snapshots',
    since: 39,
    also: 'A delete cannot count those that it erases.',
    operations: /Assets?$/,
  },
  bundles: { name: 'Working with bundles', since: 41, operations: /Bundles?$/ },
  dateFilters: {
    name: 'Filtering by added_since or modified_since',
    since: 41,
    also: 'linkding_changes_since does not work, but after: and before: in a search do.',
    usedBy: (values) => 'modified_since' in values || 'added_since' in values,
  },
  searchSyntax: {
    name: 'Searching with and, or, not, quotes or parentheses',
    since: 44,
    also: "A bookmark's title does not complete.",
    usedBy: ({ q }) => typeof q === 'string' && /["()]|(^|\s)(and|or|not)(\s|$)/i.test(q),
  },
  dateAdded: {
    name: 'Setting date_added',
    since: 45,
    also: 'A deleted bookmark that undo brings back gets the date of the undo.',
  },
  sortByModified: {
    name: 'Sorting by date modified',
    since: 46,
    usedBy: ({ sort }) => String(sort).startsWith('modified_'),
  },
  bundleStates: {
    name: 'Filtering a bundle by unread or shared',
    since: 46,
    usedBy: (values) =>
      [values.filter_unread, values.filter_shared].some((state) => state === 'yes' || state === 'no'),
  },
  tagDeletion: {
    name: 'Deleting a tag',
    since: 46,
    also: 'A merge leaves the old tags, unused, and undo removes no new tag.',
    operations: /^deleteTag$/,
  },
} satisfies Record<string, Feature>;

const ALL: Feature[] = Object.values(FEATURES);

/** The profile has told the version since 1.39. */
async function versionOf({ read }: Context): Promise<{ version: string; minor: number }> {
  const { version = '1.38 or older' } = await read.getProfile({}, { bestEffort: true });
  return { version, minor: Number(/^1\.(\d+)/.exec(version)?.[1] ?? Infinity) };
}

const needs = ({ name, since }: Feature): string => `${name} needs Linkding 1.${since}`;

/** The sentence that says so, if this instance is too old. Without the version's own text, it can go in a question. */
async function shortfall(feature: Feature | undefined, context: Context): Promise<string | undefined> {
  if (!feature) return undefined;
  const { minor } = await versionOf(context);
  const found = minor < FEATURES.assets.since ? 'older' : `1.${minor}`;
  return minor < feature.since ? `${needs(feature)}, and this is ${found}.` : undefined;
}

export function lacks(feature: keyof typeof FEATURES, context: Context): Promise<string | undefined> {
  return shortfall(FEATURES[feature], context);
}

export async function has(feature: keyof typeof FEATURES, context: Context): Promise<boolean> {
  return (await lacks(feature, context)) === undefined;
}

export function lacksOperation(operation: string, context: Context): Promise<string | undefined> {
  return shortfall(
    ALL.find(({ operations }) => operations?.test(operation)),
    context,
  );
}

/** Only a query or a body that uses a newer feature costs a read. */
export function wouldMisread(values: object, context: Context): Promise<string | undefined> {
  return shortfall(
    ALL.findLast(({ usedBy }) => usedBy?.({ ...values })),
    context,
  );
}

export function refuseIf(lack: string | undefined, { refuse }: Context): void {
  if (lack) throw refuse(`${lack} Do without it, or upgrade Linkding.`);
}

export const version: NonNullable<ServerHooks['version']> = async (context) => {
  const { version, minor } = await versionOf(context);
  const missing = ALL.filter(({ since }) => minor < since);
  return { version, lacks: missing.map((feature) => `${needs(feature)}. ${feature.also ?? ''}`.trim()) };
};
