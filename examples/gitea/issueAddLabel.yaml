undo: { none: Remove the labels in Gitea. }
tools: { add_labels }
