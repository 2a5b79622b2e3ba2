openapi: 3.1.0
info:
  title: Linkding
  version: 1.46.2
  description: >-
    The REST API of the Linkding bookmark manager. Every path needs its trailing slash: without it the
    answer is a redirect and nothing is written. Unknown body fields and query parameters are ignored,
    text fields are trimmed, and another user's record is a 404.
servers:
  - url: http://localhost:9090/api
security:
  - token: []

paths:
  /bookmarks/:
    get:
      operationId: listBookmarks
      summary: List bookmarks that are not archived
      parameters:
        - $ref: '#/components/parameters/Query'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Offset'
        - $ref: '#/components/parameters/ModifiedSince'
        - $ref: '#/components/parameters/AddedSince'
        - $ref: '#/components/parameters/BundleFilter'
        - $ref: '#/components/parameters/Sort'
        - $ref: '#/components/parameters/SharedFilter'
        - $ref: '#/components/parameters/UnreadFilter'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/BookmarkPage' }
        '500': { $ref: '#/components/responses/Crash' }
        '4XX': { $ref: '#/components/responses/Refused' }
    post:
      operationId: createBookmark
      summary: Save a bookmark
      description: >-
        If the URL is already saved, ignoring a trailing slash, query order and the case of scheme and host,
        that bookmark is overwritten: its title, description, notes, tags, unread and shared become what was
        sent, or empty. The answer is still 201. Linkding fetches the URL unless scraping is disabled.
      parameters:
        - name: disable_scraping
          in: query
          description: Do not fetch the page. Works by presence, so false disables too.
          schema: { type: boolean }
        - name: disable_html_snapshot
          in: query
          description: Take no HTML snapshot. Works by presence, so false disables too.
          schema: { type: boolean }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/BookmarkInput' }
      responses:
        '201':
          description: The bookmark. The Location header is the bookmarked site, not this record.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Bookmark' }
        '400': { $ref: '#/components/responses/Invalid' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/archived/:
    get:
      operationId: listArchivedBookmarks
      summary: List archived bookmarks
      parameters:
        - $ref: '#/components/parameters/Query'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Offset'
        - $ref: '#/components/parameters/ModifiedSince'
        - $ref: '#/components/parameters/AddedSince'
        - $ref: '#/components/parameters/BundleFilter'
        - $ref: '#/components/parameters/Sort'
        - $ref: '#/components/parameters/SharedFilter'
        - $ref: '#/components/parameters/UnreadFilter'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/BookmarkPage' }
        '500': { $ref: '#/components/responses/Crash' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/shared/:
    get:
      operationId: listSharedBookmarks
      summary: List the bookmarks that any user shares
      description: >-
        Includes archived ones and names no owner. Without a token it lists the public ones.
      parameters:
        - $ref: '#/components/parameters/Query'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Offset'
        - $ref: '#/components/parameters/ModifiedSince'
        - $ref: '#/components/parameters/AddedSince'
        - $ref: '#/components/parameters/BundleFilter'
        - $ref: '#/components/parameters/Sort'
        - $ref: '#/components/parameters/SharedFilter'
        - $ref: '#/components/parameters/UnreadFilter'
        - name: user
          in: query
          description: A username, case-sensitive. An unknown one is ignored.
          schema: { type: string, minLength: 1, maxLength: 150 }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/BookmarkPage' }
        '500': { $ref: '#/components/responses/Crash' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/check/:
    get:
      operationId: checkBookmarkUrl
      summary: Look a URL up and fetch its page
      description: >-
        Finds archived bookmarks too. Linkding always fetches the URL, from any address.
      parameters:
        - name: url
          in: query
          required: true
          schema: { type: string, minLength: 1, maxLength: 2048 }
        - name: ignore_cache
          in: query
          description: Fetch the page again.
          schema: { type: boolean }
      responses:
        '200':
          description: What is known about the URL, even an invalid one.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/UrlCheck' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/singlefile/:
    post:
      operationId: uploadSnapshot
      summary: Store the browser extension's HTML snapshot of a URL
      description: >-
        Saves and fetches the URL first if it is not bookmarked.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [url, file]
              properties:
                url: { type: string, maxLength: 2048 }
                file: { type: string, format: binary }
      responses:
        '201':
          description: Stored.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Message' }
        '400': { $ref: '#/components/responses/Invalid' }
        '403': { $ref: '#/components/responses/UploadsDisabled' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/{id}/:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      operationId: getBookmark
      summary: Get a bookmark
      responses:
        '200':
          description: The bookmark.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Bookmark' }
        '4XX': { $ref: '#/components/responses/Refused' }
    patch:
      operationId: updateBookmark
      summary: Change the given fields of a bookmark
      description: >-
        A URL that another bookmark has is refused only if it is spelled exactly alike. The user's auto-
        tagging rules add their tags on every update.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/BookmarkPatch' }
      responses:
        '200':
          description: The bookmark.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Bookmark' }
        '400': { $ref: '#/components/responses/Invalid' }
        '4XX': { $ref: '#/components/responses/Refused' }
    put:
      operationId: replaceBookmark
      summary: Change a bookmark, giving its URL
      description: >-
        With a JSON body, omitted fields keep their values, as with PATCH.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/BookmarkInput' }
      responses:
        '200':
          description: The bookmark.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Bookmark' }
        '400': { $ref: '#/components/responses/Invalid' }
        '4XX': { $ref: '#/components/responses/Refused' }
    delete:
      operationId: deleteBookmark
      summary: Delete a bookmark and its assets for good
      responses:
        '204': { description: Deleted. }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/{id}/archive/:
    parameters:
      - $ref: '#/components/parameters/Id'
    post:
      operationId: archiveBookmark
      summary: Archive a bookmark
      responses:
        '204': { description: 'Archived, or already so.' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/{id}/unarchive/:
    parameters:
      - $ref: '#/components/parameters/Id'
    post:
      operationId: unarchiveBookmark
      summary: Take a bookmark out of the archive
      responses:
        '204': { description: 'Unarchived, or already so.' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/{bookmark_id}/assets/:
    parameters:
      - $ref: '#/components/parameters/BookmarkId'
    get:
      operationId: listAssets
      summary: List a bookmark's files and snapshots
      parameters:
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Offset'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/AssetPage' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/{bookmark_id}/assets/upload/:
    parameters:
      - $ref: '#/components/parameters/BookmarkId'
    post:
      operationId: uploadAsset
      summary: Attach a file to a bookmark
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: { type: string, format: binary }
      responses:
        '201':
          description: The asset.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Asset' }
        '400': { $ref: '#/components/responses/Invalid' }
        '403': { $ref: '#/components/responses/UploadsDisabled' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/{bookmark_id}/assets/{asset_id}/:
    parameters:
      - $ref: '#/components/parameters/BookmarkId'
      - $ref: '#/components/parameters/AssetId'
    get:
      operationId: getAsset
      summary: Get an asset's details
      responses:
        '200':
          description: The asset.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Asset' }
        '4XX': { $ref: '#/components/responses/Refused' }
    delete:
      operationId: deleteAsset
      summary: Delete an asset for good
      responses:
        '204': { description: Deleted. }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bookmarks/{bookmark_id}/assets/{asset_id}/download/:
    parameters:
      - $ref: '#/components/parameters/BookmarkId'
      - $ref: '#/components/parameters/AssetId'
    get:
      operationId: downloadAsset
      summary: Download an asset's content
      description: >-
        Accept must be application/json or */*; the file's own type gets a 406. There is no Content-Length,
        and a name that is not ASCII garbles Content-Disposition.
      responses:
        '200':
          description: The bytes, with the type that they were uploaded with, which may be empty.
          content:
            '*/*':
              schema: { type: string, format: binary }
        '4XX': { $ref: '#/components/responses/Refused' }

  /tags/:
    get:
      operationId: listTags
      summary: List tags, unused ones too
      parameters:
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Offset'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/TagPage' }
        '4XX': { $ref: '#/components/responses/Refused' }
    post:
      operationId: createTag
      summary: Create a tag
      description: >-
        A name that exists in any case gives that tag, still with 201. Spaces and commas are kept here,
        although a bookmark's tag_names can never hold them.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/TagInput' }
      responses:
        '201':
          description: The tag.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Tag' }
        '400': { $ref: '#/components/responses/Invalid' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /tags/{id}/:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      operationId: getTag
      summary: Get a tag
      responses:
        '200':
          description: The tag.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Tag' }
        '4XX': { $ref: '#/components/responses/Refused' }
    delete:
      operationId: deleteTag
      summary: Delete a tag for good
      description: >-
        Every bookmark loses it, and their date_modified does not move.
      responses:
        '204': { description: Deleted. }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bundles/:
    get:
      operationId: listBundles
      summary: List bundles, which are saved filters, by their order
      parameters:
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Offset'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/BundlePage' }
        '4XX': { $ref: '#/components/responses/Refused' }
    post:
      operationId: createBundle
      summary: Create a bundle
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/BundleInput' }
      responses:
        '201':
          description: The bundle.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Bundle' }
        '400': { $ref: '#/components/responses/Invalid' }
        '4XX': { $ref: '#/components/responses/Refused' }

  /bundles/{id}/:
    parameters:
      - $ref: '#/components/parameters/Id'
    get:
      operationId: getBundle
      summary: Get a bundle
      responses:
        '200':
          description: The bundle.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Bundle' }
        '4XX': { $ref: '#/components/responses/Refused' }
    patch:
      operationId: updateBundle
      summary: Change the given fields of a bundle
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/BundlePatch' }
      responses:
        '200':
          description: The bundle.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Bundle' }
        '400': { $ref: '#/components/responses/Invalid' }
        '4XX': { $ref: '#/components/responses/Refused' }
    put:
      operationId: replaceBundle
      summary: Change a bundle, giving its name
      description: >-
        With a JSON body, omitted fields keep their values, as with PATCH.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/BundleInput' }
      responses:
        '200':
          description: The bundle.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Bundle' }
        '400': { $ref: '#/components/responses/Invalid' }
        '4XX': { $ref: '#/components/responses/Refused' }
    delete:
      operationId: deleteBundle
      summary: Delete a bundle for good
      description: >-
        The other bundles are renumbered from zero. No bookmark is touched.
      responses:
        '204': { description: Deleted. }
        '4XX': { $ref: '#/components/responses/Refused' }

  /user/profile/:
    get:
      operationId: getProfile
      summary: Get the user's preferences
      responses:
        '200':
          description: The profile.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Profile' }
        '4XX': { $ref: '#/components/responses/Refused' }

components:
  securitySchemes:
    token:
      type: apiKey
      in: header
      name: Authorization
      description: The word Token, a space and the API token. Since 1.39, Bearer works as well.

  parameters:
    Id:
      { name: id, in: path, required: true, schema: { type: integer, minimum: 1 } }
    BookmarkId:
      { name: bookmark_id, in: path, required: true, schema: { type: integer, minimum: 1 } }
    AssetId:
      { name: asset_id, in: path, required: true, schema: { type: integer, minimum: 1 } }
    Limit:
      name: limit
      in: query
      description: Default 100.
      schema: { type: integer, minimum: 1 }
    Offset:
      name: offset
      in: query
      schema: { type: integer, minimum: 0 }
    Query:
      name: q
      in: query
      description: >-
        Words match title, description, notes and URL. Also #tag, "phrase", and, or, not, parentheses,
        !unread, !untagged. A syntax error matches nothing; an unknown !keyword matches everything.
      schema: { type: string }
    ModifiedSince:
      name: modified_since
      in: query
      description: Exclusive. A value that does not parse is ignored.
      schema: { type: string, format: date-time }
    AddedSince:
      name: added_since
      in: query
      description: Exclusive. A value that does not parse is ignored.
      schema: { type: string, format: date-time }
    BundleFilter:
      name: bundle
      in: query
      description: A bundle's id. An unknown one is ignored.
      schema: { type: integer, minimum: 1 }
    Sort:
      name: sort
      in: query
      description: Default added_desc.
      schema:
        type: string
        enum: [added_asc, added_desc, modified_asc, modified_desc, title_asc, title_desc]
    SharedFilter:
      name: shared
      in: query
      schema: { $ref: '#/components/schemas/FilterState' }
    UnreadFilter:
      name: unread
      in: query
      schema: { $ref: '#/components/schemas/FilterState' }

  responses:
    Invalid:
      description: Messages by field, or one message for broken JSON or a missing file.
      content:
        application/json:
          schema:
            type: object
            additionalProperties:
              anyOf:
                - type: string
                - { type: array, items: { type: string } }
                - { type: object, additionalProperties: { type: array, items: { type: string } } }
    Refused:
      description: No valid token (401), no such record (404), or a media type that is not served (406, 415).
      content:
        application/json:
          schema:
            type: object
            required: [detail]
            properties:
              detail: { type: string }
    UploadsDisabled:
      description: The instance has uploads switched off. The token is fine.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { type: string }
    Crash:
      description: A bundle that is not a number, or a bundle without a token.
      content:
        text/html:
          schema: { type: string }

  schemas:
    FilterState:
      type: string
      enum: ['off', 'yes', 'no']
    PageLink:
      type: [string, 'null']
      description: An absolute URL built from the Host header, so behind a proxy its origin may be wrong.
    Message:
      type: object
      required: [message]
      properties:
        message: { type: string }

    Bookmark:
      type: object
      required:
        [id, url, title, description, notes, is_archived, unread, shared, tag_names, date_added, date_modified]
      properties:
        id: { type: integer }
        url: { type: string }
        title: { type: string }
        description: { type: string }
        notes: { type: string }
        web_archive_snapshot_url:
          type: [string, 'null']
          description: A guess from the URL and date_added when nothing was archived.
        favicon_url: { type: [string, 'null'] }
        preview_image_url: { type: [string, 'null'] }
        is_archived: { type: boolean }
        unread: { type: boolean }
        shared: { type: boolean }
        tag_names: { type: array, items: { type: string } }
        date_added: { type: string, format: date-time }
        date_modified: { type: string, format: date-time }
        website_title: { type: [string, 'null'], deprecated: true }
        website_description: { type: [string, 'null'], deprecated: true }
    BookmarkPatch:
      type: object
      properties: &bookmarkFields
        url: { type: string, minLength: 1, maxLength: 2048 }
        title: { type: string, maxLength: 512 }
        description: { type: string }
        notes: { type: string, description: Markdown. }
        is_archived: { type: boolean }
        unread: { type: boolean }
        shared: { type: boolean }
        tag_names:
          type: array
          description: Replaces all tags. Spaces become hyphens, commas split, and an existing tag's case wins.
          items: { type: string, minLength: 1 }
        date_added: { type: string, format: date-time }
        date_modified:
          type: string
          format: date-time
          description: Kept only when the bookmark is created.
    BookmarkInput:
      type: object
      required: [url]
      properties: *bookmarkFields
    BookmarkPage:
      type: object
      required: [count, next, previous, results]
      properties:
        count: { type: integer }
        next: { $ref: '#/components/schemas/PageLink' }
        previous: { $ref: '#/components/schemas/PageLink' }
        results:
          type: array
          items: { $ref: '#/components/schemas/Bookmark' }
    UrlCheck:
      type: object
      required: [bookmark, metadata, auto_tags]
      properties:
        bookmark:
          anyOf:
            - $ref: '#/components/schemas/Bookmark'
            - type: 'null'
        metadata: { $ref: '#/components/schemas/PageMetadata' }
        auto_tags: { type: array, items: { type: string } }
    PageMetadata:
      type: object
      description: Scraped whatever the page's status, so it may describe an error page.
      properties:
        url: { type: [string, 'null'] }
        title: { type: [string, 'null'] }
        description: { type: [string, 'null'] }
        preview_image: { type: [string, 'null'] }

    Tag:
      type: object
      required: [id, name, date_added]
      properties:
        id: { type: integer }
        name: { type: string }
        date_added: { type: string, format: date-time }
    TagInput:
      type: object
      required: [name]
      properties:
        name: { type: string, minLength: 1, maxLength: 64 }
    TagPage:
      type: object
      required: [count, next, previous, results]
      properties:
        count: { type: integer }
        next: { $ref: '#/components/schemas/PageLink' }
        previous: { $ref: '#/components/schemas/PageLink' }
        results:
          type: array
          items: { $ref: '#/components/schemas/Tag' }

    Bundle:
      type: object
      required: [id, name, search, any_tags, all_tags, excluded_tags, order, date_created, date_modified]
      properties:
        id: { type: integer }
        name: { type: string }
        search: { type: string }
        any_tags: { type: string }
        all_tags: { type: string }
        excluded_tags: { type: string }
        filter_unread: { $ref: '#/components/schemas/FilterState' }
        filter_shared: { $ref: '#/components/schemas/FilterState' }
        order: { type: integer }
        date_created: { type: string, format: date-time }
        date_modified: { type: string, format: date-time }
    BundlePatch:
      type: object
      properties: &bundleFields
        name: { type: string, minLength: 1, maxLength: 256 }
        search:
          type: string
          maxLength: 256
          description: 'Plain words that must all occur. Words that start with # or ! are dropped.'
        any_tags: { type: string, maxLength: 1024, description: Space-separated. }
        all_tags: { type: string, maxLength: 1024, description: Space-separated. }
        excluded_tags: { type: string, maxLength: 1024, description: Space-separated. }
        filter_unread: { $ref: '#/components/schemas/FilterState' }
        filter_shared: { $ref: '#/components/schemas/FilterState' }
        order: { type: integer, description: A new bundle goes last without it. }
    BundleInput:
      type: object
      required: [name]
      properties: *bundleFields
    BundlePage:
      type: object
      required: [count, next, previous, results]
      properties:
        count: { type: integer }
        next: { $ref: '#/components/schemas/PageLink' }
        previous: { $ref: '#/components/schemas/PageLink' }
        results:
          type: array
          items: { $ref: '#/components/schemas/Bundle' }

    Asset:
      type: object
      required: [id, bookmark, date_created, asset_type, content_type, display_name, status]
      properties:
        id: { type: integer }
        bookmark: { type: integer }
        date_created: { type: string, format: date-time }
        file_size:
          type: [integer, 'null']
          description: The size on disk, which is compressed.
        asset_type: { type: string, enum: [upload, snapshot] }
        content_type: { type: string }
        display_name: { type: string }
        status: { type: string, enum: [pending, complete, failure] }
    AssetPage:
      type: object
      required: [count, next, previous, results]
      properties:
        count: { type: integer }
        next: { $ref: '#/components/schemas/PageLink' }
        previous: { $ref: '#/components/schemas/PageLink' }
        results:
          type: array
          items: { $ref: '#/components/schemas/Asset' }

    Profile:
      type: object
      required: [theme, enable_sharing]
      properties:
        theme: { type: string }
        bookmark_date_display: { type: string }
        bookmark_link_target: { type: string }
        web_archive_integration: { type: string }
        tag_search: { type: string }
        enable_sharing: { type: boolean }
        enable_public_sharing: { type: boolean }
        enable_favicons: { type: boolean }
        display_url: { type: boolean }
        permanent_notes: { type: boolean }
        search_preferences: { $ref: '#/components/schemas/SearchPreferences' }
        version: { type: string }
    SearchPreferences:
      type: object
      description: The web interface's defaults. The API does not apply them.
      properties:
        sort: { type: string }
        shared: { type: string }
        unread: { type: string }
