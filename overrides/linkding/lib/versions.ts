import type { Context } from '../../../generated/linkding/handlers.js';

interface Feature {
  name: string;
  /** The first Linkding 1.x that has it. */
  since: number;
  usedBy: (values: Record<string, unknown>) => boolean;
}

/** What an older Linkding ignores or misreads without an error. */
const FEATURES: Feature[] = [
  {
    name: 'Filtering by date',
    since: 41,
    usedBy: (values) => 'modified_since' in values || 'added_since' in values,
  },
  {
    name: 'Searching with and, or, not, quotes or parentheses',
    since: 44,
    usedBy: ({ q }) => typeof q === 'string' && /["()]|(^|\s)(and|or|not)(\s|$)/i.test(q),
  },
  { name: 'Sorting by date modified', since: 46, usedBy: ({ sort }) => String(sort).startsWith('modified_') },
  {
    name: 'Filtering a bundle by unread or shared',
    since: 46,
    usedBy: (values) =>
      [values.filter_unread, values.filter_shared].some((state) => state === 'yes' || state === 'no'),
  },
];

/** The profile has told the version since 1.39. */
export async function versionOf({ read }: Context): Promise<{ version: string; minor: number }> {
  const { version = '1.38 or older' } = await read.getProfile({});
  return { version, minor: Number(/^1\.(\d+)/.exec(version)?.[1] ?? Infinity) };
}

/** Refuses a query or a body that this instance would misread. Only those that use a newer feature cost a read. */
export async function refuseIfTooNew(values: object, context: Context): Promise<void> {
  const feature = FEATURES.findLast(({ usedBy }) => usedBy({ ...values }));
  if (!feature) return;
  const { version, minor } = await versionOf(context);
  if (minor < feature.since) {
    throw context.refuse(
      `${feature.name} needs Linkding 1.${feature.since}, and this is ${version}. Do without it, or upgrade Linkding.`,
    );
  }
}
