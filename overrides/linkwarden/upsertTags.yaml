# yaml-language-server: $schema=../../generated/operation.schema.json
lock: all
undo: { inverse: [upsertTags, deleteTag] }
tools:
  create_tags:
    says: Create or set up the tags {names}
    description: >-
      Create tags, or change the settings of existing ones. A setting left out is kept; null clears it. Once a
      tag has any setting, its links ignore all account defaults, so set every format that you want to true.
    destructive: false
    handler: { uses: [listTags, getCurrentUser] }
    input:
      names: { like: tagNames, minItems: 1, required: true }
      archive_as_screenshot: { like: tagSetting }
      archive_as_pdf: { like: tagSetting }
      archive_as_readable: { like: tagSetting }
      archive_as_monolith: { like: tagSetting }
      archive_as_wayback_machine: { like: tagSetting, description: Sends the URLs to archive.org. }
      ai_tag: { like: tagSetting }
    output: { as: tags }
