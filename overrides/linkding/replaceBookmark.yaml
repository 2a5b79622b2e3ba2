guard: { fetchedUrl: body.url }
undo: { restore: true, uses: [createTag] }
