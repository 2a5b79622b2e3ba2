import type { Handlers } from '../../generated/joplin/handlers.js';
import { type NotebookNode, notebookTree } from './lib/notebooks.js';

interface Branch extends NotebookNode {
  parent_id?: string;
  /** Its children are entries of the list, further on. */
  children_follow?: true;
}

export const handler: Handlers['folders_tree'] = async (args, context) => {
  const tree = await notebookTree(context, args.root_id);
  const room = context.room({ result: [] });
  const fits = JSON.stringify(tree).length <= room;
  return { result: fits ? tree : tree.flatMap((node) => inParts(node, room / 2)) };
};

/** A result over budget continues entry by entry, and an entry that is whole is easier to place. */
function inParts(branch: Branch, mostChars: number): Branch[] {
  const { id, children } = branch;
  if (children.length === 0 || JSON.stringify(branch).length <= mostChars) return [branch];
  return [
    { ...branch, children: [], children_follow: true },
    ...children.flatMap((child) => inParts({ ...child, parent_id: id }, mostChars)),
  ];
}
