import type { Hooks } from '../../generated/linkwarden/handlers.js';
import { linksIn } from './lib/foresight.js';
import { ownTags } from './lib/tags.js';

export const hooks: Hooks['updateLinks'] = {
  async isDone(context) {
    const { links, newData } = context.request.body;
    const names = (newData.tags ?? []).map(({ name }) => name);
    const tags = [...(await ownTags(context, names)).values()];
    const tagged = new Set(
      (
        await linksIn(
          context,
          tags.map(({ id }) => ({ tag_id: id })),
        )
      ).map(({ id }) => id),
    );
    // A link that has been deleted since needs no tag.
    const lacking = await context.map(
      links.filter(({ id }) => !tagged.has(id)),
      ({ id }) => context.orMissing(context.read.getLink({ path: { id } })),
    );
    return tags.length === names.length && lacking.every((link) => link === undefined);
  },
};
