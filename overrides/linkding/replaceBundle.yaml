current: getBundle
undo: { restore: true }
