// The forms of undo that save nothing themselves, and the words that all forms share.
import { ToolError } from '../runtime/errors.js';
import type { UndoPolicy } from '../runtime/operation.js';

export function leaveAlone(reason: string): ToolError {
  return new ToolError('invalid-input', reason);
}

export function editedSince(field?: string): ToolError {
  const what = field === undefined ? 'It' : `Its ${field.replace(/\[\].*/, '')}`;
  return leaveAlone(`${what} was edited since, so it was left alone.`);
}

export function cannotUndo(reason: string): UndoPolicy {
  return { obstacle: () => reason };
}

/** The operation's `revert` hook plans the undo. */
export function revertedByHook({ caveat }: { caveat?: string } = {}): UndoPolicy {
  return { caveat, obstacle: () => 'Its hooks have no revert.' };
}
