import type { Handlers } from '../../generated/linkding/handlers.js';

export const handler: Handlers['linkding_update_bundle'] = async (
  { name, replace },
  { request, write, refuse },
) => {
  if (!replace) return { writes: [write.updateBundle(request)] };
  if (name === undefined) throw refuse('replace needs name. Give it, or leave replace out.');
  const edit = write.replaceBundle({ ...request, body: { ...request.body, name } });
  return { writes: [edit], result: (done) => done.replyOf(edit) };
};
