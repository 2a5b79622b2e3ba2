import type { Handlers } from '../../generated/joplin/handlers.js';
import { notebookTree } from './lib/notebook-lookup.js';
import type { NotebookNode } from './lib/notebooks.js';

interface Branch extends NotebookNode {
  parent_id?: string;
  /** Its children are entries of the list, further on. */
  children_follow?: true;
}

export const handler: Handlers['folders_tree'] = async (args, context) => {
  const tree = await notebookTree(context, args.root_id);
  const { maxResultChars } = context.settings;
  // The margin is for the fields that every result gets.
  const fits = JSON.stringify(tree).length < maxResultChars - 100;
  return { result: fits ? tree : tree.flatMap((node) => inParts(node, maxResultChars / 2)) };
};

/** A result over budget continues entry by entry, so no entry may be too large for one result. */
function inParts(branch: Branch, mostChars: number): Branch[] {
  const { id, children } = branch;
  if (children.length === 0 || JSON.stringify(branch).length <= mostChars) return [branch];
  return [
    { ...branch, children: [], children_follow: true },
    ...children.flatMap((child) => inParts({ ...child, parent_id: id }, mostChars)),
  ];
}
