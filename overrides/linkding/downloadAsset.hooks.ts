import type { Hooks } from '../../generated/linkding/handlers.js';
import { signInProblem } from '../common/downloads.js';

export const hooks: Hooks['downloadAsset'] = {
  async verify({ reply, request, read, refuse }) {
    const problem = await signInProblem(reply, async () => (await read.getAsset(request)).content_type);
    if (problem) throw refuse(problem, 'upstream-unavailable');
  },
};
