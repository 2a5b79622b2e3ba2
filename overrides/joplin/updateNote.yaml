# yaml-language-server: $schema=../../generated/operation.schema.json
guard: { version: updated_time }
tools:
  notes_update:
    description: >-
      Rename or move a note, change its to-do state, or replace its WHOLE body or one section. What is left out stays.
      For smaller edits use notes_append or notes_replace_text.
    input:
      note_id: { like: note, to: path.id }
      title: body.title
      body: body.body
      section:
        {
          like: section,
          description: "body replaces only the text below this heading, sub-sections included",
        }
      offset: { like: sectionOffset }
      parent_id: { like: notebook, to: body.parent_id }
      is_todo: { type: boolean }
      todo_completed: { type: boolean }
      todo_due:
        {
          like: due,
          description: 'ISO date, or date and time; local time unless it has a zone. "" clears it',
        }
      expected_updated_time: { like: version, to: version }
    atLeastOne: [title, body, parent_id, is_todo, todo_completed, todo_due]
    handler: true
    withoutDialog: proceed
    output:
      omitLong: { body: 2000 }
      fields: { "...": Note, todo_due_iso?: string, todo_completed_iso?: string }
  notes_append:
    says: Add {text} to the end of note {note_id}
    description: Add Markdown to the end of a note or section.
    input:
      note_id: { like: note, to: path.id }
      text: { type: string, minLength: 1, required: true }
      separator: { type: string, default: "\n\n" }
      section: { like: section }
      offset: { like: sectionOffset }
      expected_updated_time: { like: version, to: version }
    handler: true
    destructive: false
    output: { omitLong: { body: 2000 }, fields: { "...": Note } }
  notes_replace_text:
    says: Replace {find} by {replace} in note {note_id}
    description: Replace exact text in a note. Refused unless it occurs expected_count times.
    input:
      note_id: { like: note, to: path.id }
      find: { type: string, minLength: 1, required: true }
      replace: { type: string, required: true }
      whole_words: { type: boolean, description: Skip matches inside longer words }
      expected_count: { type: integer, minimum: 1, default: 1 }
      expected_updated_time: { like: version, to: version }
    handler: true
    output: { omitLong: { body: 2000 }, fields: { "...": Note, replacements: integer } }
  notes_attach_resource:
    says: Link attachment {resource_id} from note {note_id}
    description: Add a link to an attachment at the end of a note.
    input:
      note_id: { like: note, to: path.id }
      resource_id: { like: resource, required: true }
      alt_text: { type: string, description: The link's label. Default is the attachment's title }
      embed: { type: boolean, default: false, description: Show it as an image }
    handler: { uses: [getResource] }
    destructive: false
    output: { omitLong: { body: 2000 }, fields: { "...": Note } }
  notes_detach_resource:
    says: Remove the links to attachment {resource_id} from note {note_id}
    description: Remove a note's links to an attachment. The attachment itself stays.
    input:
      note_id: { like: note, to: path.id }
      resource_id: { like: resource, required: true }
      expected_updated_time: { like: version, to: version }
    handler: true
    output: { omitLong: { body: 2000 }, fields: { "...": Note, links_removed: integer } }
  notes_restore:
    says: Take note {note_id} out of the trash
    description: Take a note out of the trash, with the notebooks above it if they are there too.
    input:
      note_id: { like: note, to: path.id }
      parent_id: { like: notebook, description: Restore it into this notebook (id or path) instead }
    handler: { uses: [updateFolder] }
    destructive: false
    output:
      fields:
        { id: string, title: string, parent_id: string, restored: boolean, restored_folder_ids: "string[]" }
  notes_bulk_update:
    description: >-
      Tag, untag or move up to 10,000 notes as one change. Choose them by note_ids, or by query, parent_id or both.
      Missing tags are created. Asks first.
    input:
      note_ids: { to: ids, items: { type: string, pattern: "^[0-9a-f]{32}$" } }
      query: { to: filter.query, type: string, minLength: 1, description: As in search }
      parent_id:
        {
          like: notebook,
          to: filter.parent_id,
          description: The notes directly in this notebook (id or path),
        }
      sub_notebooks: { like: subNotebooks }
      move_to: { like: notebook, to: body.parent_id }
      add_tags: { like: tagTitles, to: add.tags }
      remove_tags: { like: tagTitles, to: remove.tags }
    bulk:
      says: { parent_id: "being in {value}", move_to: "move {records} to {value}" }
    handler: { uses: [search, listFolderNotes, listTagNotes] }
    output:
      fields:
        matched: integer
        updated: integer
        unchanged: integer
        not_found?: "string[]"
        in_trash?: "string[]"
