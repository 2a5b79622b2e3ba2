import type { Handlers } from '../../generated/linkwarden/handlers.js';
import type { User } from '../../generated/linkwarden/types.js';
import { hasSettings, ownTags, settingsOf, storedNames, TAG_SETTINGS, type TagSettings } from './lib/tags.js';

const ARGUMENTS = {
  archiveAsScreenshot: 'archive_as_screenshot',
  archiveAsMonolith: 'archive_as_monolith',
  archiveAsPDF: 'archive_as_pdf',
  archiveAsReadable: 'archive_as_readable',
  archiveAsWaybackMachine: 'archive_as_wayback_machine',
  aiTag: 'ai_tag',
} as const;

export const handler: Handlers['create_tags'] = async (args, context) => {
  const names = storedNames(args.names);
  const given: Partial<TagSettings> = Object.fromEntries(
    TAG_SETTINGS.flatMap((key) => (args[ARGUMENTS[key]] === undefined ? [] : [[key, args[ARGUMENTS[key]]]])),
  );
  const [me, existing] = await Promise.all([context.read.getCurrentUser({}), ownTags(context, names)]);
  const results = names.map((name) => ({ ...settingsOf(existing.get(name)), ...given })).filter(hasSettings);
  const dropped = TAG_SETTINGS.filter(
    (key) => defaultsOf(me)[key] && results.some((tag) => tag[key] === null),
  );
  return {
    writes: [context.write.upsertTags({ body: { tags: names.map((label) => ({ label, ...given })) } })],
    warnings: dropped.map(
      (key) =>
        `A tag's settings replace the account's defaults, so ${ARGUMENTS[key]} is now off for its links. Set it to true to keep it.`,
    ),
  };
};

function defaultsOf(user: User): TagSettings {
  return settingsOf({ ...user, aiTag: (user.aiTaggingMethod ?? 'DISABLED') !== 'DISABLED' });
}
