import type { Context } from '../../../generated/linkwarden/handlers.js';

/** What will not work on a version before each of these. */
const LACKS: [since: string, sentence: string][] = [
  ['2.13.0', 'merge_tags needs Linkwarden 2.13. Nothing else is known of versions before that.'],
  ['2.14.0', 'get_worker_stats needs Linkwarden 2.14.'],
  ['2.14.0', "Creating a collection inside another account's needs Linkwarden 2.14."],
  ['2.14.0', 'create_rss_subscription accepts a page that is no feed. Refusing one needs Linkwarden 2.14.'],
];

export async function versionOf({ read }: Context): Promise<string | undefined> {
  const { INSTANCE_VERSION } = await read.getConfig({}, { bestEffort: true });
  return /\d+\.\d+\.\d+/.exec(INSTANCE_VERSION ?? '')?.[0];
}

/** An app that does not tell is taken for a recent one. */
export function isBefore(version: string | undefined, since: string): boolean {
  return version !== undefined && version.localeCompare(since, 'en', { numeric: true }) < 0;
}

export function lacksOf(version: string | undefined): string[] {
  const lacks = LACKS.filter(([since]) => isBefore(version, since)).map(([, sentence]) => sentence);
  return version === '2.14.0'
    ? [...lacks, 'The search of list_tags is ignored. It needs Linkwarden 2.14.1.']
    : lacks;
}
