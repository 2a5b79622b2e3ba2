openapi: 3.1.0
info:
  title: Linkwarden
  version: 2.16.1
  description: |
    Version 1 of the Linkwarden API, as the server behaves.

    Every success is a 200, and so are some failures. A 401 also stands for a missing record or a missing
    right, so read its sentence. A method that a route does not support is never answered. Unknown body
    fields are ignored, and names and descriptions are trimmed.
servers:
  - url: http://localhost:3000/api/v1
security:
  - accessToken: []

paths:
  /search:
    get:
      operationId: searchLinks
      summary: Search or list links, without their article text
      description: |
        Without Meilisearch the text is one substring of a name, URL, description or tag, and combines with
        tagId and pinnedOnly by OR. With Meilisearch it also covers articles and takes operators; the other
        filters then apply after paging, so an empty page can have a cursor. Paging by name skips and repeats
        links whose names are equal.
      parameters: &linkFilters
        - { name: searchQueryString, in: query, schema: { type: string, maxLength: 2048 } }
        - { name: collectionId, in: query, schema: { $ref: '#/components/schemas/Id' } }
        - { name: tagId, in: query, schema: { $ref: '#/components/schemas/Id' } }
        - { name: pinnedOnly, in: query, schema: { type: boolean } }
        - $ref: '#/components/parameters/LinkSort'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: One page, of 50 links unless the operator chose otherwise.
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data:
                    oneOf:
                      - $ref: '#/components/schemas/LinkPage'
                      - { type: array, maxItems: 0, items: {}, description: Meilisearch had no hits. }
                  success: { type: boolean }
                  message: { type: string }
        4XX: { $ref: '#/components/responses/Refused' }

  /links:
    get:
      operationId: listLinks
      summary: List links with their article text
      deprecated: true
      description: |
        It searches the database, even with Meilisearch. The cursor is the id of a page's last link. With
        DISABLE_DEPRECATED_ROUTES it answers 400.
      parameters: *linkFilters
      responses:
        '200': { $ref: '#/components/responses/Links' }
        4XX: { $ref: '#/components/responses/Refused' }
    post:
      operationId: createLink
      summary: Save a link, which the server then fetches and preserves
      description: Of several requests that bring the same new tag at once, all but one can give a 500.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                url: { type: string, maxLength: 2048 }
                name: { type: string, maxLength: 2048, description: Defaults to the page's title. }
                description: { type: string, maxLength: 2048 }
                type: { type: string, enum: [url, pdf, image] }
                collection:
                  type: object
                  description: Defaults to Unorganized. Any other name makes a new collection, even if it is taken.
                  properties:
                    id: { $ref: '#/components/schemas/Id' }
                    name: { type: string, maxLength: 2048 }
                tags: { type: array, items: { $ref: '#/components/schemas/TagByName' } }
      responses:
        '200': { $ref: '#/components/responses/Link' }
        '409': { $ref: '#/components/responses/Refused' }
        4XX: { $ref: '#/components/responses/Refused' }
        '500': { $ref: '#/components/responses/Crashed' }
    put:
      operationId: updateLinks
      summary: Tag or move several links
      description: Unknown ids count as successes, and a 400 can be partly applied.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [links, newData]
              properties:
                links:
                  type: array
                  items: { type: object, required: [id], properties: { id: { $ref: '#/components/schemas/Id' } } }
                newData:
                  type: object
                  properties:
                    tags: { type: array, items: { $ref: '#/components/schemas/TagByName' } }
                    collectionId: { $ref: '#/components/schemas/Id' }
                removePreviousTags: { type: boolean, description: 'Without tags, this removes all tags.' }
      responses:
        '200': { $ref: '#/components/responses/Sentence' }
        4XX: { $ref: '#/components/responses/Refused' }
        '500': { $ref: '#/components/responses/Crashed' }
    delete:
      operationId: deleteLinks
      summary: Delete several links
      description: One id that is missing or not deletable gives a 401, and nothing is deleted.
      requestBody: { $ref: '#/components/requestBodies/LinkIds' }
      responses:
        '200':
          description: How many were deleted.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response: { type: object, required: [count], properties: { count: { type: integer } } }
        4XX: { $ref: '#/components/responses/Refused' }

  /links/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      operationId: getLink
      summary: Get a link with its article text
      description: A link that is missing, or in someone else's collection, gives a 401.
      responses:
        '200': { $ref: '#/components/responses/Link' }
        4XX: { $ref: '#/components/responses/Refused' }
    put:
      operationId: updateLink
      summary: Replace a link
      description: |
        An omitted name or description becomes empty. A new URL erases the preserved copies. Only the owner of
        a link's collection can move it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, url, collection, tags]
              properties:
                id: { $ref: '#/components/schemas/Id' }
                url: { type: [string, 'null'], maxLength: 2048 }
                name: { type: string, maxLength: 2048 }
                description: { type: string, maxLength: 2048 }
                icon: { type: [string, 'null'], maxLength: 50 }
                iconWeight: { type: [string, 'null'], maxLength: 50 }
                color: { type: [string, 'null'], maxLength: 50 }
                collection:
                  type: object
                  required: [id, ownerId]
                  properties:
                    id: { $ref: '#/components/schemas/Id' }
                    ownerId: { $ref: '#/components/schemas/Id' }
                tags: { type: array, items: { $ref: '#/components/schemas/TagByName' } }
                pinnedBy:
                  type: array
                  description: |
                    One entry with the caller's id pins, and one without an id unpins. When a member of the
                    collection sends an entry, every other field is ignored.
                  items: { type: object, properties: { id: { $ref: '#/components/schemas/Id' } } }
      responses:
        '200': { $ref: '#/components/responses/LinkRow' }
        4XX: { $ref: '#/components/responses/Refused' }
        '500': { $ref: '#/components/responses/Crashed' }
    delete:
      operationId: deleteLink
      summary: Delete a link with its preserved copies and highlights
      responses:
        '200': { $ref: '#/components/responses/LinkRow' }
        4XX: { $ref: '#/components/responses/Refused' }

  /links/{id}/archive:
    parameters:
      - $ref: '#/components/parameters/Id'
    put:
      operationId: preserveLink
      summary: Erase a link's preserved copies and queue it again
      description: A link without a URL gives a 200 with "Invalid URL."
      responses:
        '200': { $ref: '#/components/responses/Sentence' }
        4XX: { $ref: '#/components/responses/Refused' }

  /links/archive:
    delete:
      operationId: deletePreservations
      summary: Erase the preserved copies of several links, which queues them again
      description: |
        Links that are missing, not deletable or without a URL are skipped. The reply comes before the work.
      requestBody: { $ref: '#/components/requestBodies/LinkIds' }
      responses:
        '200': { $ref: '#/components/responses/Sentence' }
        4XX: { $ref: '#/components/responses/Refused' }

  /archives/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      operationId: getArchive
      summary: Download one preserved copy of a link
      parameters:
        - name: format
          in: query
          required: true
          description: 0 PNG, 1 JPEG, 2 PDF, 3 readable article, 4 single-file HTML.
          schema: { type: integer, enum: [0, 1, 2, 3, 4] }
        - name: preview
          in: query
          description: Any value, even false, selects the thumbnail.
          schema: { type: boolean }
      responses:
        '200':
          description: The file, without an envelope.
          content:
            application/json: { schema: { $ref: '#/components/schemas/Article' } }
            image/png: { schema: { type: string, format: binary } }
            image/jpeg: { schema: { type: string, format: binary } }
            application/pdf: { schema: { type: string, format: binary } }
            text/html: { schema: { type: string, format: binary } }
        '404':
          description: No such copy, or not yet.
          content:
            text/plain: { schema: { type: string } }
        4XX: { $ref: '#/components/responses/Refused' }

  /collections:
    get:
      operationId: listCollections
      summary: List all collections that the account owns or is a member of
      responses:
        '200':
          description: A flat list, not paged.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response: { type: array, items: { $ref: '#/components/schemas/Collection' } }
        4XX: { $ref: '#/components/responses/Refused' }
    post:
      operationId: createCollection
      summary: Create a private collection
      description: It does not inherit its parent's members.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: { $ref: '#/components/schemas/CollectionName' }
                description: { type: string, maxLength: 2048 }
                color: { type: string, maxLength: 50, description: 'Such as #0ea5e9.' }
                icon: { type: string, maxLength: 50 }
                iconWeight: { type: string, maxLength: 50 }
                parentId: { $ref: '#/components/schemas/Id' }
      responses:
        '200': { $ref: '#/components/responses/Collection' }
        4XX: { $ref: '#/components/responses/Refused' }

  /collections/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      operationId: getCollection
      summary: Get a collection
      responses:
        '200':
          description: The collection, or null if it is missing or someone else's.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response: { oneOf: [{ $ref: '#/components/schemas/Collection' }, { type: 'null' }] }
        4XX: { $ref: '#/components/responses/Refused' }
        '500': { $ref: '#/components/responses/Crashed' }
    put:
      operationId: updateCollection
      summary: Edit a collection that the account owns
      description: |
        Members are replaced; an unknown one gives a 500 and removes them all. A parent that makes a cycle is
        accepted.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, name, members]
              properties:
                id: { $ref: '#/components/schemas/Id' }
                name: { $ref: '#/components/schemas/CollectionName' }
                description: { type: string, maxLength: 2048 }
                color: { type: string, maxLength: 50, description: 'Such as #0ea5e9.' }
                icon: { type: [string, 'null'], maxLength: 50 }
                iconWeight: { type: [string, 'null'], maxLength: 50 }
                isPublic:
                  type: boolean
                  description: True shows its links, articles and members' names to anyone.
                parentId:
                  description: '"root" moves it to the top level. Null changes nothing.'
                  oneOf: [{ $ref: '#/components/schemas/Id' }, { type: string, const: root }, { type: 'null' }]
                members: { type: array, items: { $ref: '#/components/schemas/Rights' } }
                propagateToSubcollections: { type: boolean, description: Overwrites the members of all descendants. }
      responses:
        '200': { $ref: '#/components/responses/Collection' }
        4XX: { $ref: '#/components/responses/Refused' }
        '500': { $ref: '#/components/responses/Crashed' }
    delete:
      operationId: deleteCollection
      summary: Delete a collection with its descendants, links and feeds
      description: From a member, this only ends the membership. In a cycle of parents it never ends.
      responses:
        '200':
          description: The collection, or the membership that ended.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response:
                    oneOf:
                      - $ref: '#/components/schemas/CollectionRow'
                      - $ref: '#/components/schemas/Member'
        4XX: { $ref: '#/components/responses/Refused' }

  /tags:
    get:
      operationId: listTags
      summary: List the account's tags and those on links shared with it
      parameters:
        - name: search
          in: query
          description: Part of a name, in any case.
          schema: { type: string, maxLength: 50 }
        - name: sort
          in: query
          description: 0 newest, 1 oldest, 2 A-Z, 3 Z-A, 4 most links, 5 fewest links.
          schema: { type: integer, enum: [0, 1, 2, 3, 4, 5] }
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: One page, of 50 tags unless the operator chose otherwise.
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: { $ref: '#/components/schemas/TagPage' }
                  success: { type: boolean }
                  message: { type: string }
        4XX: { $ref: '#/components/responses/Refused' }
    post:
      operationId: upsertTags
      summary: Create tags, or change the settings of those that exist
      description: |
        An omitted setting is kept and null clears it. Once any tag of a link has a setting, the account's
        defaults stop applying to that link.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [tags]
              properties:
                tags:
                  type: array
                  items:
                    type: object
                    required: [label]
                    properties:
                      label: { $ref: '#/components/schemas/TagName' }
                      archiveAsScreenshot: { type: [boolean, 'null'] }
                      archiveAsMonolith: { type: [boolean, 'null'] }
                      archiveAsPDF: { type: [boolean, 'null'] }
                      archiveAsReadable: { type: [boolean, 'null'] }
                      archiveAsWaybackMachine: { type: [boolean, 'null'] }
                      aiTag: { type: [boolean, 'null'] }
      responses:
        '200':
          description: The tags, in the order given.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response: { type: array, items: { $ref: '#/components/schemas/Tag' } }
        4XX: { $ref: '#/components/responses/Refused' }
    delete:
      operationId: deleteTags
      summary: Delete several tags
      description: Tags that are missing or someone else's are skipped.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [tagIds]
              properties:
                tagIds: { $ref: '#/components/schemas/Ids' }
      responses:
        '200': { $ref: '#/components/responses/Number' }
        4XX: { $ref: '#/components/responses/Refused' }

  /tags#unpaged:
    get:
      operationId: listUnpagedTags
      summary: List all tags at once, as versions before 2.14 answer GET /tags
      description: Those versions ignore its parameters, and never answer GET /tags/{id}.
      responses:
        '200':
          description: Every tag, in no order.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response: { type: array, items: { $ref: '#/components/schemas/Tag' } }
        4XX: { $ref: '#/components/responses/Refused' }

  /tags/merge:
    put:
      operationId: mergeTags
      summary: Replace several tags by one new tag
      description: |
        The new tag has no settings. Tags that are missing or someone else's are skipped. A name that is taken
        by a tag outside tagIds gives a 500, and nothing changes.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [newTagName, tagIds]
              properties:
                newTagName: { $ref: '#/components/schemas/TagName' }
                tagIds: { $ref: '#/components/schemas/Ids' }
      responses:
        '200': { $ref: '#/components/responses/Tag' }
        4XX: { $ref: '#/components/responses/Refused' }
        '500': { $ref: '#/components/responses/Crashed' }

  /tags/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      operationId: getTag
      summary: Get a tag
      responses:
        '200': { $ref: '#/components/responses/Tag' }
        4XX: { $ref: '#/components/responses/Refused' }
    put:
      operationId: renameTag
      summary: Rename a tag
      description: A name that is taken gives a 400, even the tag's own.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: { $ref: '#/components/schemas/TagName' }
      responses:
        '200': { $ref: '#/components/responses/Tag' }
        4XX: { $ref: '#/components/responses/Refused' }
    delete:
      operationId: deleteTag
      summary: Delete a tag
      responses:
        '200': { $ref: '#/components/responses/Tag' }
        4XX: { $ref: '#/components/responses/Refused' }

  /rss:
    get:
      operationId: listSubscriptions
      summary: List the account's feed subscriptions
      responses:
        '200':
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response: { type: array, items: { $ref: '#/components/schemas/Subscription' } }
        4XX: { $ref: '#/components/responses/Refused' }
    post:
      operationId: createSubscription
      summary: Subscribe to a feed and import its dated entries at once
      description: |
        An account has at most 20. A URL that is not a feed gives a 500 but stays subscribed. A name that is
        taken gives a 400 after collectionName was created.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, url]
              properties:
                name: { type: string, maxLength: 50, pattern: '\S' }
                url: { type: string, maxLength: 2048 }
                collectionId: { $ref: '#/components/schemas/Id' }
                collectionName:
                  type: string
                  maxLength: 50
                  description: Makes a new collection, even if the name is taken.
      responses:
        '200':
          description: The subscription, before its first import.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response: { $ref: '#/components/schemas/Subscription' }
        4XX: { $ref: '#/components/responses/Refused' }
        '500': { $ref: '#/components/responses/Crashed' }

  /rss/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    delete:
      operationId: deleteSubscription
      summary: Unsubscribe from a feed, keeping its links
      responses:
        '200': { $ref: '#/components/responses/Sentence' }
        4XX: { $ref: '#/components/responses/Refused' }

  /links/{id}/highlights:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      operationId: listHighlights
      summary: List the account's highlights on a link
      responses:
        '200':
          description: Empty for a missing link too.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response: { type: array, items: { $ref: '#/components/schemas/Highlight' } }
        4XX: { $ref: '#/components/responses/Refused' }

  /highlights:
    post:
      operationId: upsertHighlight
      summary: Highlight a passage, or change the highlight that has these offsets
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [linkId, color, text, startOffset, endOffset]
              properties:
                linkId: { $ref: '#/components/schemas/Id' }
                color: { type: string, maxLength: 50 }
                text: { type: string, maxLength: 2048 }
                comment: { type: [string, 'null'], maxLength: 2048 }
                startOffset: { type: integer }
                endOffset: { type: integer }
      responses:
        '200':
          description: The highlight.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response: { $ref: '#/components/schemas/Highlight' }
        4XX: { $ref: '#/components/responses/Refused' }

  /highlights/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    delete:
      operationId: deleteHighlight
      summary: Delete a highlight
      description: A missing one gives a 500.
      responses:
        '200': { $ref: '#/components/responses/Number' }
        4XX: { $ref: '#/components/responses/Refused' }
        '500': { $ref: '#/components/responses/Crashed' }

  /dashboard:
    get:
      operationId: getDashboard
      summary: List ten recent and ten pinned links, with their article text
      parameters:
        - $ref: '#/components/parameters/LinkSort'
      responses:
        '200': { $ref: '#/components/responses/Links' }
        4XX: { $ref: '#/components/responses/Refused' }

  /users/me:
    get:
      operationId: getCurrentUser
      summary: Get the token's account and its preferences
      responses:
        '200':
          description: The account.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response: { $ref: '#/components/schemas/User' }
        4XX: { $ref: '#/components/responses/Refused' }

  /worker:
    get:
      operationId: getWorkerStats
      summary: Count the links waiting to be preserved and indexed
      description: Any account but the administrator's gets a 403.
      responses:
        '200':
          description: Counts for the whole instance.
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: { $ref: '#/components/schemas/WorkerStats' }
                  success: { type: boolean }
                  message: { type: string }
        4XX: { $ref: '#/components/responses/Refused' }

  /config:
    get:
      operationId: getConfig
      summary: Get the instance's version and public settings
      security: []
      responses:
        '200':
          description: The settings.
          content:
            application/json:
              schema:
                type: object
                required: [response]
                properties:
                  response:
                    type: object
                    properties:
                      INSTANCE_VERSION: { type: [string, 'null'], description: Such as v2.16.1. }

  /tokens:
    get:
      operationId: listTokens
      summary: List the account's access tokens
      responses: &undescribed
        '200': { $ref: '#/components/responses/Undescribed' }
        4XX: { $ref: '#/components/responses/Refused' }
    post:
      operationId: createToken
      summary: Create an access token
      requestBody: { $ref: '#/components/requestBodies/Undescribed' }
      responses: *undescribed
  /tokens/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    delete:
      operationId: revokeToken
      summary: Revoke an access token
      responses: *undescribed

  /users:
    get:
      operationId: listUsers
      summary: List the instance's accounts
      responses: *undescribed
    post:
      operationId: createUser
      summary: Create an account
      requestBody: { $ref: '#/components/requestBodies/Undescribed' }
      responses:
        2XX: { $ref: '#/components/responses/Undescribed' }
        4XX: { $ref: '#/components/responses/Refused' }
  /users/{id}:
    parameters:
      - $ref: '#/components/parameters/Id'
    put:
      operationId: updateUser
      summary: Change an account's profile, password or preferences
      requestBody: { $ref: '#/components/requestBodies/Undescribed' }
      responses: *undescribed
    delete:
      operationId: deleteUser
      summary: Delete an account with all that it owns
      requestBody: { $ref: '#/components/requestBodies/Undescribed' }
      responses: *undescribed

  /migration:
    get:
      operationId: exportAccount
      summary: Export all of the account's data
      responses:
        '200':
          description: A backup, without an envelope.
          content:
            application/json: { schema: { type: object } }
        4XX: { $ref: '#/components/responses/Refused' }
    post:
      operationId: importAccount
      summary: Import a backup or a bookmarks file
      requestBody: { $ref: '#/components/requestBodies/Undescribed' }
      responses: *undescribed

components:
  securitySchemes:
    accessToken:
      type: http
      scheme: bearer
      description: From Settings, Access Tokens. It has all the rights of its account.

  parameters:
    Id: { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    Cursor: { name: cursor, in: query, schema: { type: integer, minimum: 0 } }
    LinkSort:
      name: sort
      in: query
      description: 0 newest, 1 oldest, 2 A-Z, 3 Z-A.
      schema: { type: integer, enum: [0, 1, 2, 3] }

  requestBodies:
    LinkIds:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [linkIds]
            properties:
              linkIds: { $ref: '#/components/schemas/Ids' }
    Undescribed:
      description: This document does not describe its fields.
      content:
        application/json: { schema: { type: object } }

  responses:
    Link:
      description: The link.
      content:
        application/json:
          schema:
            { type: object, required: [response], properties: { response: { $ref: '#/components/schemas/Link' } } }
    LinkRow:
      description: The link, perhaps without its relations.
      content:
        application/json:
          schema:
            { type: object, required: [response], properties: { response: { $ref: '#/components/schemas/LinkRow' } } }
    Links:
      description: The links.
      content:
        application/json:
          schema:
            type: object
            required: [response]
            properties:
              response: { type: array, items: { $ref: '#/components/schemas/Link' } }
    Collection:
      description: The collection.
      content:
        application/json:
          schema:
            type: object
            required: [response]
            properties:
              response: { $ref: '#/components/schemas/Collection' }
    Tag:
      description: The tag.
      content:
        application/json:
          schema:
            { type: object, required: [response], properties: { response: { $ref: '#/components/schemas/Tag' } } }
    Number:
      description: A count, or the id of what was deleted.
      content:
        application/json:
          schema: { type: object, required: [response], properties: { response: { type: integer } } }
    Sentence:
      description: What happened, in words.
      content:
        application/json:
          schema: { type: object, required: [response], properties: { response: { type: string } } }
    Undescribed:
      description: This document does not describe its fields.
      content:
        application/json:
          schema: { type: object, required: [response], properties: { response: {} } }
    Refused:
      description: The reason, in words. A body that is not JSON is refused in plain text.
      content:
        application/json:
          schema: { type: object, required: [response], properties: { response: { type: string } } }
        '*/*': { schema: { type: string } }
    Crashed:
      description: Plain text without a content type. Part of the request may have been applied.
      content:
        '*/*': { schema: { type: string } }

  schemas:
    # Ids are 32-bit in the database, and a larger one gives a 500.
    Id: { type: integer, minimum: 1, maximum: 2147483647 }
    Ids: { type: array, minItems: 1, items: { $ref: '#/components/schemas/Id' } }
    # The app accepts blank names, which its interface then cannot show.
    TagName: { type: string, maxLength: 50, pattern: '\S' }
    CollectionName: { type: string, maxLength: 2048, pattern: '\S' }
    TagByName:
      type: object
      required: [name]
      properties:
        name: { $ref: '#/components/schemas/TagName' }

    LinkRow:
      type: object
      description: A link. A delete's reply has no relations; a member's has no pinnedBy, and no tags after a pin.
      required: [id, name, type, description, url, collectionId, createdAt, updatedAt]
      properties: &linkFields
        id: { type: integer }
        name: { type: string, description: A fetched title keeps its HTML entities. }
        type: { type: string }
        description: { type: string }
        url: { type: [string, 'null'] }
        collectionId: { type: integer }
        createdById: { type: [integer, 'null'] }
        icon: { type: [string, 'null'] }
        iconWeight: { type: [string, 'null'] }
        color: { type: [string, 'null'] }
        textContent: { type: [string, 'null'], description: The article. It outlives a change of URL. }
        metaDescription: { type: [string, 'null'] }
        preview: { $ref: '#/components/schemas/CopyState' }
        image: { $ref: '#/components/schemas/CopyState' }
        pdf: { $ref: '#/components/schemas/CopyState' }
        readable: { $ref: '#/components/schemas/CopyState' }
        monolith: { $ref: '#/components/schemas/CopyState' }
        clientSide: { type: boolean }
        aiTagged: { type: boolean }
        indexVersion: { type: [integer, 'null'], description: Null until Meilisearch has the latest edit. }
        lastPreserved: { type: [string, 'null'], format: date-time }
        importDate: { type: [string, 'null'], format: date-time }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time, description: Preserving and indexing also move it. }
        tags: { type: array, items: { $ref: '#/components/schemas/Tag' } }
        collection: { $ref: '#/components/schemas/CollectionRow' }
        pinnedBy:
          type: array
          description: The caller, if they pinned it. Absent from a create's reply.
          items: { type: object, required: [id], properties: { id: { type: integer } } }
    Link:
      type: object
      required: [id, name, type, description, url, collectionId, createdAt, updatedAt, tags, collection]
      properties: *linkFields
    CopyState:
      type: [string, 'null']
      description: Null while pending, "unavailable", or a storage path, which goes stale when the link moves.
    LinkPage:
      type: object
      required: [links, nextCursor]
      properties:
        links: { type: array, items: { $ref: '#/components/schemas/Link' } }
        nextCursor: { type: [integer, 'null'], description: 'A link id, or with Meilisearch an offset.' }

    Article:
      type: object
      required: [textContent]
      properties:
        title: { type: [string, 'null'] }
        byline: { type: [string, 'null'] }
        dir: { type: [string, 'null'] }
        lang: { type: [string, 'null'] }
        content: { type: string, description: HTML. }
        textContent: { type: string, description: Blocks can run together without a space. }
        length: { type: integer }
        excerpt: { type: [string, 'null'] }
        siteName: { type: [string, 'null'] }
        publishedTime: { type: [string, 'null'] }

    CollectionRow:
      type: object
      required: [id, name, description, parentId, isPublic, ownerId, createdAt, updatedAt]
      properties:
        id: { type: integer }
        name: { type: string }
        description: { type: string }
        color: { type: string }
        icon: { type: [string, 'null'] }
        iconWeight: { type: [string, 'null'] }
        parentId: { type: [integer, 'null'] }
        isPublic: { type: boolean }
        ownerId: { type: integer }
        createdById: { type: [integer, 'null'] }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time }
    Collection:
      type: object
      required: [id, name, description, parentId, isPublic, ownerId, createdAt, updatedAt, members, _count]
      properties:
        id: { type: integer }
        name: { type: string }
        description: { type: string }
        color: { type: string }
        icon: { type: [string, 'null'] }
        iconWeight: { type: [string, 'null'] }
        parentId: { type: [integer, 'null'] }
        isPublic: { type: boolean }
        ownerId: { type: integer }
        createdById: { type: [integer, 'null'] }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time }
        members: { type: array, items: { $ref: '#/components/schemas/Member' } }
        _count: { $ref: '#/components/schemas/LinkCount' }
        parent:
          type: [object, 'null']
          description: Only in the list.
          properties: { id: { type: integer }, name: { type: string } }
    Rights:
      type: object
      required: [userId, canCreate, canUpdate, canDelete]
      properties:
        userId: { type: integer }
        canCreate: { type: boolean }
        canUpdate: { type: boolean }
        canDelete: { type: boolean }
    Member:
      type: object
      required: [userId, collectionId, canCreate, canUpdate, canDelete]
      properties:
        userId: { type: integer }
        collectionId: { type: integer }
        canCreate: { type: boolean }
        canUpdate: { type: boolean }
        canDelete: { type: boolean }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time }
        user:
          type: object
          properties:
            id: { type: integer }
            username: { type: [string, 'null'] }
            name: { type: [string, 'null'] }
            image: { type: [string, 'null'] }
    LinkCount:
      type: object
      required: [links]
      properties:
        links: { type: integer }

    Tag:
      type: object
      description: Tags belong to the owner of a link's collection. The count includes links the caller cannot see.
      required: [id, name, ownerId]
      properties:
        id: { type: integer }
        name: { type: string, description: Case-sensitive. }
        ownerId: { type: integer }
        archiveAsScreenshot: { type: [boolean, 'null'] }
        archiveAsMonolith: { type: [boolean, 'null'] }
        archiveAsPDF: { type: [boolean, 'null'] }
        archiveAsReadable: { type: [boolean, 'null'] }
        archiveAsWaybackMachine: { type: [boolean, 'null'] }
        aiTag: { type: [boolean, 'null'] }
        aiGenerated: { type: boolean }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time }
        _count: { $ref: '#/components/schemas/LinkCount' }
    TagPage:
      type: object
      required: [tags, nextCursor]
      properties:
        tags: { type: array, items: { $ref: '#/components/schemas/Tag' } }
        nextCursor: { type: [integer, 'null'] }

    Subscription:
      type: object
      required: [id, name, url, collectionId, ownerId, lastBuildDate, createdAt]
      properties:
        id: { type: integer }
        name: { type: string }
        url: { type: string }
        collectionId: { type: integer }
        ownerId: { type: integer }
        lastBuildDate: { type: [string, 'null'], format: date-time }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time }
        collection:
          type: object
          description: Only in the list.
          required: [name]
          properties: { name: { type: string } }

    Highlight:
      type: object
      required: [id, linkId, color, text, startOffset, endOffset, createdAt]
      properties:
        id: { type: integer }
        linkId: { type: integer }
        userId: { type: integer }
        color: { type: string }
        text: { type: string }
        comment: { type: [string, 'null'] }
        startOffset: { type: integer }
        endOffset: { type: integer }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time }

    User:
      type: object
      description: The reply also holds display preferences and billing data.
      required: [id, username, preventDuplicateLinks]
      properties:
        id: { type: integer }
        uuid: { type: string }
        username: { type: [string, 'null'] }
        name: { type: [string, 'null'] }
        email: { type: [string, 'null'] }
        isPrivate: { type: boolean }
        preventDuplicateLinks: { type: boolean }
        archiveAsScreenshot: { type: boolean }
        archiveAsMonolith: { type: boolean }
        archiveAsPDF: { type: boolean }
        archiveAsReadable: { type: boolean }
        archiveAsWaybackMachine: { type: boolean }
        aiTaggingMethod: { type: string }
        aiPredefinedTags: { type: array, items: { type: string } }
        hasUnIndexedLinks: { type: boolean, description: 'Without Meilisearch, true once there is a link.' }

    WorkerStats:
      type: object
      required: [link, search]
      properties:
        link:
          type: object
          required: [pending, done, failed]
          properties: { pending: { type: integer }, done: { type: integer }, failed: { type: integer } }
        search:
          type: object
          required: [pending, done]
          properties: { pending: { type: integer }, done: { type: integer } }
