import type { Hooks } from '../../generated/joplin/handlers.js';
import { signInProblem } from '../common/downloads.js';

export const hooks: Hooks['downloadResource'] = {
  async verify({ reply, request, read, refuse }) {
    const problem = await signInProblem(reply, async () => (await read.getResource(request)).mime);
    if (problem) throw refuse(problem, 'upstream-unavailable');
  },
};
