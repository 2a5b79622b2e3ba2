openapi: 3.1.0
info:
  title: Joplin
  version: 3.5.1
  description: |
    Joplin's Data API (the Web Clipper service), as Joplin 3.5.1 behaves.

    - A read returns only the columns named in `fields`, so no property of a record is always there.
    - Every success is a 200. Most bad input is a 500 whose message ends in a stack trace.
    - Raw non-ASCII text in a large JSON body is corrupted; `\uXXXX` escapes are safe.
    - A write to a note or folder ignores extra path segments, and an empty id lists. Keep to the id pattern.
servers:
  - url: http://127.0.0.1:41184
security:
  - token: []

paths:
  /ping:
    get:
      operationId: ping
      summary: Tell whether the service runs
      security: []
      responses:
        '200':
          description: The text `JoplinClipperServer`
          content: { text/plain: { schema: { type: string } } }
  /auth/check:
    get:
      operationId: checkToken
      summary: Tell whether the token is accepted
      responses:
        '200':
          description: The answer, for a wrong token too
          content:
            application/json:
              schema: { type: object, required: [valid], properties: { valid: { type: boolean } } }

  /notes:
    get:
      operationId: listNotes
      summary: List the notes of every notebook
      description: There are no filters. A `parent_id` parameter is ignored.
      parameters:
        - $ref: '#/components/parameters/noteFields'
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/noteOrder'
        - $ref: '#/components/parameters/orderDir'
        - { name: include_deleted, in: query, description: Include the trash, schema: { $ref: '#/components/schemas/On' } }
        - { name: include_conflicts, in: query, description: Include conflict copies, schema: { $ref: '#/components/schemas/On' } }
      responses:
        '200': { $ref: '#/components/responses/NotePage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      operationId: createNote
      summary: Create a note
      description: |
        Joplin downloads every image that `body` or `body_html` names, `file:` URLs included, and rewrites the
        links. To store text as it is, create the note empty and then update it.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewNote' } } }
      responses:
        '200': { $ref: '#/components/responses/WrittenNote' }
        default: { $ref: '#/components/responses/Failure' }
  /notes/{id}:
    parameters:
      - $ref: '#/components/parameters/id'
    get:
      operationId: getNote
      summary: Read a note, even one in the trash
      parameters:
        - $ref: '#/components/parameters/noteFields'
      responses:
        '200':
          description: The note
          content: { application/json: { schema: { $ref: '#/components/schemas/Note' } } }
        default: { $ref: '#/components/responses/Failure' }
    put:
      operationId: updateNote
      summary: Change some fields of a note
      description: Fetches nothing. There is no conditional write, and a note in the trash is writable.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NoteChanges' } } }
      responses:
        '200': { $ref: '#/components/responses/WrittenNote' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      operationId: deleteNote
      summary: Move a note to the trash, or erase it
      description: Succeeds for an id that does not exist.
      parameters:
        - $ref: '#/components/parameters/permanent'
      responses:
        '200': { $ref: '#/components/responses/Empty' }
        default: { $ref: '#/components/responses/Failure' }
  /notes/{id}/tags:
    get:
      operationId: listNoteTags
      summary: List a note's tags
      description: Empty for a note that does not exist.
      parameters:
        - $ref: '#/components/parameters/id'
        - $ref: '#/components/parameters/tagFields'
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/order'
        - $ref: '#/components/parameters/orderDir'
      responses:
        '200': { $ref: '#/components/responses/TagPage' }
        default: { $ref: '#/components/responses/Failure' }
  /notes/{id}/resources:
    get:
      operationId: listNoteResources
      summary: List the attachments that a note's body links to
      parameters:
        - $ref: '#/components/parameters/id'
        - $ref: '#/components/parameters/resourceFields'
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/order'
        - $ref: '#/components/parameters/orderDir'
      responses:
        '200': { $ref: '#/components/responses/ResourcePage' }
        default: { $ref: '#/components/responses/Failure' }

  /folders:
    get:
      operationId: listFolders
      summary: List the notebooks outside the trash, flat
      description: |
        Joplin also takes `as_tree`, which turns the reply into a bare array and drops notebooks that are part of
        a cycle. It is left out here: the flat list holds the same facts.
      parameters:
        - $ref: '#/components/parameters/folderFields'
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/order'
        - $ref: '#/components/parameters/orderDir'
      responses:
        '200':
          description: A page of notebooks
          content: { application/json: { schema: { $ref: '#/components/schemas/FolderPage' } } }
        default: { $ref: '#/components/responses/Failure' }
    post:
      operationId: createFolder
      summary: Create a notebook
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title]
              properties:
                title: { $ref: '#/components/schemas/FolderTitle' }
                parent_id: { $ref: '#/components/schemas/ParentId' }
      responses:
        '200': { $ref: '#/components/responses/WrittenFolder' }
        default: { $ref: '#/components/responses/Failure' }
  /folders/{id}:
    parameters:
      - $ref: '#/components/parameters/id'
    get:
      operationId: getFolder
      summary: Read a notebook, even one in the trash
      parameters:
        - $ref: '#/components/parameters/folderFields'
      responses:
        '200':
          description: The notebook
          content: { application/json: { schema: { $ref: '#/components/schemas/Folder' } } }
        default: { $ref: '#/components/responses/Failure' }
    put:
      operationId: updateFolder
      summary: Rename, move or restore a notebook
      description: A move into its own child is accepted, and both then vanish from Joplin's sidebar.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                title: { $ref: '#/components/schemas/FolderTitle' }
                parent_id: { $ref: '#/components/schemas/ParentId' }
                deleted_time: { type: integer, minimum: 0, description: 0 restores this notebook but not its contents }
      responses:
        '200': { $ref: '#/components/responses/WrittenFolder' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      operationId: deleteFolder
      summary: Move a notebook and all that it holds to the trash, or erase them
      description: Succeeds for an id that does not exist. Never answers for a notebook that is part of a cycle.
      parameters:
        - $ref: '#/components/parameters/permanent'
      responses:
        '200': { $ref: '#/components/responses/Empty' }
        default: { $ref: '#/components/responses/Failure' }
  /folders/{id}/notes:
    get:
      operationId: listFolderNotes
      summary: List the notes directly in a notebook
      description: Includes conflict copies, never the trash. A notebook that does not exist gives a 500.
      parameters:
        - $ref: '#/components/parameters/id'
        - $ref: '#/components/parameters/noteFields'
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/noteOrder'
        - $ref: '#/components/parameters/orderDir'
      responses:
        '200': { $ref: '#/components/responses/NotePage' }
        default: { $ref: '#/components/responses/Failure' }

  /tags:
    get:
      operationId: listTags
      summary: List tags
      parameters:
        - $ref: '#/components/parameters/tagFields'
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/order'
        - $ref: '#/components/parameters/orderDir'
      responses:
        '200': { $ref: '#/components/responses/TagPage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      operationId: createTag
      summary: Create a tag
      description: A title that exists, ignoring ASCII case, gives a 500.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title]
              properties:
                id: { $ref: '#/components/schemas/Id' }
                title: { $ref: '#/components/schemas/TagTitle' }
      responses:
        '200': { $ref: '#/components/responses/WrittenTag' }
        default: { $ref: '#/components/responses/Failure' }
  /tags/{id}:
    parameters:
      - $ref: '#/components/parameters/id'
    get:
      operationId: getTag
      summary: Read a tag
      parameters:
        - $ref: '#/components/parameters/tagFields'
      responses:
        '200':
          description: The tag
          content: { application/json: { schema: { $ref: '#/components/schemas/Tag' } } }
        default: { $ref: '#/components/responses/Failure' }
    put:
      operationId: updateTag
      summary: Rename a tag
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                title: { $ref: '#/components/schemas/TagTitle' }
      responses:
        '200': { $ref: '#/components/responses/WrittenTag' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      operationId: deleteTag
      summary: Erase a tag
      description: The rows that join it to notes stay, so a new tag with the same id is on the same notes.
      responses:
        '200': { $ref: '#/components/responses/Empty' }
        default: { $ref: '#/components/responses/Failure' }
  /tags/{id}/notes:
    parameters:
      - $ref: '#/components/parameters/id'
    get:
      operationId: listTagNotes
      summary: List the notes outside the trash that have a tag
      parameters:
        - $ref: '#/components/parameters/noteFields'
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/noteOrder'
        - $ref: '#/components/parameters/orderDir'
      responses:
        '200': { $ref: '#/components/responses/NotePage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      operationId: tagNote
      summary: Put a tag on a note
      description: Succeeds for a note that does not exist.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: { $ref: '#/components/schemas/Id' }
      responses:
        '200':
          description: The new link, or nothing if the note had the tag
          content:
            application/json: { schema: { $ref: '#/components/schemas/NoteTag' } }
            text/plain: { schema: { type: string, maxLength: 0 } }
        default: { $ref: '#/components/responses/Failure' }
  /tags/{id}/notes/{noteId}:
    delete:
      operationId: untagNote
      summary: Take a tag off a note
      description: Succeeds if the note did not have it.
      parameters:
        - $ref: '#/components/parameters/id'
        - { name: noteId, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      responses:
        '200': { $ref: '#/components/responses/Empty' }
        default: { $ref: '#/components/responses/Failure' }

  /resources:
    get:
      operationId: listResources
      summary: List attachments
      parameters:
        - $ref: '#/components/parameters/resourceFields'
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/order'
        - $ref: '#/components/parameters/orderDir'
      responses:
        '200': { $ref: '#/components/responses/ResourcePage' }
        default: { $ref: '#/components/responses/Failure' }
    post:
      operationId: createResource
      summary: Upload an attachment
      description: The type follows the part's file name, which is then forgotten. Update the record to set both.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [data, props]
              properties:
                data: { type: string, format: binary }
                props:
                  type: object
                  description: |
                    JSON in a text field; sent as a file part, it is taken for the upload. With an `id` that
                    exists, Joplin fails yet overwrites that file.
                  properties:
                    id: { $ref: '#/components/schemas/Id' }
                    title: { type: string, description: Random if left out }
            encoding:
              props: { contentType: application/json }
      responses:
        '200': { $ref: '#/components/responses/WrittenResource' }
        default: { $ref: '#/components/responses/Failure' }
  /resources/{id}:
    parameters:
      - $ref: '#/components/parameters/id'
    get:
      operationId: getResource
      summary: Read an attachment's details
      parameters:
        - $ref: '#/components/parameters/resourceFields'
      responses:
        '200':
          description: The attachment
          content: { application/json: { schema: { $ref: '#/components/schemas/Resource' } } }
        default: { $ref: '#/components/responses/Failure' }
    put:
      operationId: updateResource
      summary: Change an attachment's details
      description: |
        With the multipart body of an upload, this route replaces the content instead. A file that has no
        `file_extension` is stored under a name made from its type, so a new `mime` loses it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                title: { type: string }
                filename: { type: string }
                mime: { type: string }
                user_created_time: { type: integer, description: The other times cannot be set }
                user_data: { type: string }
                ocr_text: { type: string }
                ocr_details: { type: string }
                ocr_status: { type: integer }
      responses:
        '200': { $ref: '#/components/responses/WrittenResource' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      operationId: deleteResource
      summary: Erase an attachment
      description: Links to it stay in notes.
      responses:
        '200': { $ref: '#/components/responses/Empty' }
        default: { $ref: '#/components/responses/Failure' }
  /resources/{id}/file:
    get:
      operationId: downloadResource
      summary: Download an attachment
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200':
          description: The bytes, with the attachment's own type
          content: { '*/*': { schema: { type: string, format: binary } } }
        default: { $ref: '#/components/responses/Failure' }
  /resources/{id}/notes:
    get:
      operationId: listResourceNotes
      summary: List the notes that link to an attachment
      description: Comes from an index that lags, and that a headless Joplin never fills. It includes locked notes.
      parameters:
        - $ref: '#/components/parameters/id'
        - $ref: '#/components/parameters/noteFields'
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': { $ref: '#/components/responses/NotePage' }
        default: { $ref: '#/components/responses/Failure' }

  /search:
    get:
      operationId: search
      summary: Search notes, or the titles of other items
      description: |
        Note search uses an index that lags by ten seconds, and omits the trash and conflict copies. A query that
        starts with `/` is an immediate substring search that honours only `title:` and `body:`. A bad filter value
        can match every note. Other types match the whole title, with `*` and `_` as wildcards, trash included.
      parameters:
        - { name: query, in: query, required: true, schema: { type: string, minLength: 1 } }
        - { name: type, in: query, schema: { type: string, enum: [note, folder, tag, resource], default: note } }
        - { name: fields, in: query, description: Comma-separated columns of that type, schema: { type: string } }
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/order'
        - $ref: '#/components/parameters/orderDir'
      responses:
        '200':
          description: A page of matches, by relevance unless an order is given
          content: { application/json: { schema: { $ref: '#/components/schemas/SearchPage' } } }
        default: { $ref: '#/components/responses/Failure' }

  /events:
    get:
      operationId: listEvents
      summary: List changes to notes
      description: Up to 100 at a time, keeping each note's latest. Tagging a note logs nothing.
      parameters:
        - name: cursor
          in: query
          description: Without it, the reply holds only the current cursor
          schema: { type: string, pattern: '^[0-9]+$' }
      responses:
        '200':
          description: The changes after the cursor
          content: { application/json: { schema: { $ref: '#/components/schemas/EventPage' } } }
        default: { $ref: '#/components/responses/Failure' }
  /events/{id}:
    get:
      operationId: getEvent
      summary: Read one change
      parameters:
        - { name: id, in: path, required: true, schema: { type: integer, minimum: 1 } }
      responses:
        '200':
          description: The change
          content: { application/json: { schema: { $ref: '#/components/schemas/Event' } } }
        default: { $ref: '#/components/responses/Failure' }

  /revisions:
    get:
      operationId: listRevisions
      summary: List the history of all notes
      description: It cannot be narrowed to one note.
      parameters:
        - { name: fields, in: query, description: Comma-separated columns, schema: { type: string, default: id } }
        - $ref: '#/components/parameters/page'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of revisions
          content: { application/json: { schema: { $ref: '#/components/schemas/RevisionPage' } } }
        default: { $ref: '#/components/responses/Failure' }
    post:
      operationId: createRevision
      summary: Add a revision
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Revision' } } }
      responses:
        '200': { $ref: '#/components/responses/Revision' }
        default: { $ref: '#/components/responses/Failure' }
  /revisions/{id}:
    parameters:
      - $ref: '#/components/parameters/id'
    get:
      operationId: getRevision
      summary: Read a revision
      parameters:
        - { name: fields, in: query, description: Comma-separated columns, schema: { type: string, default: id } }
      responses:
        '200': { $ref: '#/components/responses/Revision' }
        default: { $ref: '#/components/responses/Failure' }
    put:
      operationId: updateRevision
      summary: Change a revision
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Revision' } } }
      responses:
        '200': { $ref: '#/components/responses/Revision' }
        default: { $ref: '#/components/responses/Failure' }
    delete:
      operationId: deleteRevision
      summary: Erase a revision
      responses:
        '200': { $ref: '#/components/responses/Empty' }
        default: { $ref: '#/components/responses/Failure' }

  /master_keys:
    get:
      operationId: listMasterKeys
      summary: List the keys of end-to-end encryption
      responses:
        '200':
          description: A page of keys
          content:
            application/json:
              schema:
                type: object
                required: [items, has_more]
                properties:
                  items: { type: array, items: { type: object } }
                  has_more: { type: boolean }
        default: { $ref: '#/components/responses/Failure' }

components:
  securitySchemes:
    token:
      type: apiKey
      in: query
      name: token
      description: From the Web Clipper options. A missing or wrong one gives a 403.

  parameters:
    id: { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    page: { name: page, in: query, schema: { type: integer, minimum: 1, default: 1 } }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 100 } }
    order:
      name: order_by
      in: query
      description: A search or a note's sub-list sorts only by a column that `fields` names
      schema: { type: string, enum: [id, title, created_time, updated_time], default: updated_time }
    noteOrder:
      name: order_by
      in: query
      description: Edits shift the default order between pages. A tag's notes sort only by a column that `fields` names
      schema:
        type: string
        enum: [id, title, created_time, updated_time, user_created_time, user_updated_time, todo_due, deleted_time, is_conflict, encryption_applied, is_locked]
        default: updated_time
    orderDir: { name: order_dir, in: query, schema: { type: string, enum: [ASC, DESC], default: ASC } }
    permanent: { name: permanent, in: query, description: Erase instead of trashing, schema: { $ref: '#/components/schemas/On' } }
    noteFields:
      name: fields
      in: query
      description: Comma-separated properties of Note
      schema: { type: string, default: 'id,parent_id,title,deleted_time' }
    folderFields:
      name: fields
      in: query
      description: Comma-separated properties of Folder
      schema: { type: string, default: 'id,parent_id,title,deleted_time' }
    tagFields:
      name: fields
      in: query
      description: Comma-separated properties of Tag
      schema: { type: string, default: 'id,parent_id,title' }
    resourceFields:
      name: fields
      in: query
      description: Comma-separated properties of Resource
      schema: { type: string, default: 'id,title' }

  responses:
    Empty:
      description: Done; the body is empty
    Failure:
      description: 400, 403, 404, 405, or 500 for most bad input
      content: { application/json: { schema: { $ref: '#/components/schemas/Failure' } } }
    NotePage:
      description: A page of notes
      content: { application/json: { schema: { $ref: '#/components/schemas/NotePage' } } }
    TagPage:
      description: A page of tags
      content: { application/json: { schema: { $ref: '#/components/schemas/TagPage' } } }
    ResourcePage:
      description: A page of attachments
      content: { application/json: { schema: { $ref: '#/components/schemas/ResourcePage' } } }
    WrittenNote:
      description: The note, with whatever the request held echoed back
      content: { application/json: { schema: { allOf: [$ref: '#/components/schemas/Note', $ref: '#/components/schemas/Written'] } } }
    WrittenFolder:
      description: The notebook
      content: { application/json: { schema: { allOf: [$ref: '#/components/schemas/Folder', $ref: '#/components/schemas/Written'] } } }
    WrittenTag:
      description: The tag
      content: { application/json: { schema: { allOf: [$ref: '#/components/schemas/Tag', $ref: '#/components/schemas/Written'] } } }
    WrittenResource:
      description: The attachment
      content: { application/json: { schema: { allOf: [$ref: '#/components/schemas/Resource', $ref: '#/components/schemas/Written'] } } }
    Revision:
      description: The revision
      content: { application/json: { schema: { $ref: '#/components/schemas/Revision' } } }

  schemas:
    Id: { type: string, pattern: '^[0-9a-f]{32}$' }
    ParentId: { type: string, pattern: '^([0-9a-f]{32})?$', description: Empty for the top level. Never checked by Joplin }
    Flag: { type: integer, enum: [0, 1] }
    'On': { type: integer, enum: [1], description: Only 1 counts; `true` is ignored }
    FolderTitle: { type: string, minLength: 1, description: Leading slashes are dropped; `Conflicts` is reserved }
    TagTitle: { type: string, pattern: '\S' }
    Failure:
      type: object
      required: [error]
      properties:
        error: { type: string, description: 'One line, then a stack trace. SQL errors echo what was sent' }
    Written:
      type: object
      required: [id]
      properties:
        id: { type: string }

    Note:
      type: object
      description: Times are milliseconds since 1970, and 0 means unset
      properties:
        id: { type: string }
        parent_id: { type: string }
        title: { type: string }
        body: { type: string }
        markup_language: { type: integer, description: '1 Markdown, 2 HTML' }
        author: { type: string }
        source_url: { type: string }
        is_todo: { type: integer }
        todo_due: { type: integer }
        todo_completed: { type: integer }
        latitude: { type: [number, string] }
        longitude: { type: [number, string] }
        altitude: { type: [number, string] }
        is_conflict: { type: integer }
        created_time: { type: integer }
        updated_time: { type: integer }
        user_created_time: { type: integer }
        user_updated_time: { type: integer }
        deleted_time: { type: integer }
        encryption_applied: { type: integer }
        is_locked: { type: integer, description: Only in a Joplin that can lock notes. Its body is then ciphertext }
        extracted_resource_ids: { type: string, description: 'The ids that a locked note links to, separated by commas' }
        encryption_cipher_text: { type: string }
        master_key_id: { type: string }
        share_id: { type: string }
        user_data: { type: string }
    NewNote:
      type: object
      properties:
        id: { $ref: '#/components/schemas/Id' }
        parent_id:
          type: string
          pattern: '^[0-9a-f]{32}$'
          description: Never checked by Joplin. Without it the newest notebook is used, even one in the trash
        title: { type: string }
        body: { type: string }
        body_html: { type: string, description: Converted to Markdown; wins over `body` }
        base_url: { type: string, description: Resolves relative links in `body_html` }
        convert_to: { type: string, enum: [html], description: Keeps `body_html` as HTML }
        image_data_url: { type: string, description: An image to attach }
        markup_language: { type: integer, enum: [1, 2] }
        author: { type: string }
        source_url: { type: string }
        is_todo: { $ref: '#/components/schemas/Flag' }
        todo_due: { type: integer, minimum: 0 }
        todo_completed: { type: integer, minimum: 0 }
        user_created_time: { type: integer, minimum: 0 }
        user_updated_time: { type: integer, minimum: 0 }
        tags: { type: string, description: Comma-separated titles. An array gives a 500 after the note is made }
    NoteChanges:
      type: object
      description: Joplin writes any column that is named, internal ones too. A date as text is stored as its year
      properties:
        parent_id: { type: string, pattern: '^[0-9a-f]{32}$', description: Never checked by Joplin }
        title: { type: string }
        body: { type: string }
        author: { type: string }
        source_url: { type: string }
        is_todo: { $ref: '#/components/schemas/Flag' }
        todo_due: { type: integer, minimum: 0 }
        todo_completed: { type: integer, minimum: 0 }
        deleted_time: { type: integer, minimum: 0, description: 0 restores the note from the trash }
        user_updated_time: { type: integer, description: The date that Joplin shows. Without it that becomes now }
        tags: { type: string, description: 'Comma-separated titles, replacing all tags' }
    Folder:
      type: object
      properties:
        id: { type: string }
        parent_id: { type: string }
        title: { type: string }
        icon: { type: string }
        is_shared: { type: integer }
        created_time: { type: integer }
        updated_time: { type: integer }
        user_created_time: { type: integer }
        user_updated_time: { type: integer }
        deleted_time: { type: integer }
        encryption_cipher_text: { type: string }
        master_key_id: { type: string }
        share_id: { type: string }
        user_data: { type: string }
    Tag:
      type: object
      properties:
        id: { type: string }
        parent_id: { type: string }
        title: { type: string }
        created_time: { type: integer }
        updated_time: { type: integer }
        user_created_time: { type: integer }
        user_updated_time: { type: integer }
        type_: { type: integer }
        encryption_cipher_text: { type: string }
        user_data: { type: string }
    NoteTag:
      type: object
      required: [id, tag_id, note_id]
      properties:
        id: { type: string }
        tag_id: { type: string }
        note_id: { type: string }
    Resource:
      type: object
      properties:
        id: { type: string }
        title: { type: string }
        mime: { type: string }
        filename: { type: string }
        file_extension: { type: string }
        size: { type: integer, description: 'In bytes; -1 when unknown' }
        ocr_text: { type: string }
        ocr_details: { type: string }
        encryption_blob_encrypted: { type: integer, description: 1 until the file has been decrypted }
        ocr_status: { type: integer, description: '0 to do, 1 in progress, 2 done, 3 failed' }
        is_shared: { type: integer }
        created_time: { type: integer }
        updated_time: { type: integer }
        user_created_time: { type: integer }
        user_updated_time: { type: integer }
        encryption_cipher_text: { type: string }
        master_key_id: { type: string }
        share_id: { type: string }
        user_data: { type: string }
    SearchHit:
      description: A record of the type that was searched
      allOf:
        - $ref: '#/components/schemas/Note'
        - $ref: '#/components/schemas/Folder'
        - $ref: '#/components/schemas/Resource'
    Event:
      type: object
      required: [id, item_type, item_id, type]
      properties:
        id: { type: integer }
        item_type: { type: integer, description: 1 for a note }
        item_id: { type: string }
        type: { type: integer, description: '1 created, 2 updated or trashed, 3 erased' }
        created_time: { type: integer }
    Revision:
      type: object
      properties:
        id: { type: string }
        item_type: { type: integer }
        item_id: { type: string }
        item_updated_time: { type: integer }
        title_diff: { type: string, description: A JSON-encoded patch }
        body_diff: { type: string, description: A JSON-encoded patch }
        metadata_diff: { type: string, description: A JSON-encoded patch }

    NotePage:
      type: object
      required: [items, has_more]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Note' } }
        has_more: { $ref: '#/components/schemas/HasMore' }
    FolderPage:
      type: object
      required: [items, has_more]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Folder' } }
        has_more: { $ref: '#/components/schemas/HasMore' }
    TagPage:
      type: object
      required: [items, has_more]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Tag' } }
        has_more: { $ref: '#/components/schemas/HasMore' }
    ResourcePage:
      type: object
      required: [items, has_more]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Resource' } }
        has_more: { $ref: '#/components/schemas/HasMore' }
    SearchPage:
      type: object
      required: [items, has_more]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/SearchHit' } }
        has_more: { $ref: '#/components/schemas/HasMore' }
    RevisionPage:
      type: object
      required: [items, has_more]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Revision' } }
        has_more: { $ref: '#/components/schemas/HasMore' }
    EventPage:
      type: object
      required: [items, has_more, cursor]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Event' } }
        has_more: { $ref: '#/components/schemas/HasMore' }
        cursor: { type: string }
    HasMore: { type: boolean, description: True on an exactly full last page too }
