undo:
  inverse: deleteTag
  with: { path.id: reply.id }
  uses: [listBookmarks, listArchivedBookmarks]
tools:
  linkding_create_tag:
    description: Create an unused tag, or get the one of that name. Tagging a bookmark creates tags by itself.
    handler: { uses: [listTags] }
    input:
      name: { to: body.name, resolve: tagName, description: Spaces become hyphens. }
    output:
      fields: { tag: Tag, already_existed: boolean }
