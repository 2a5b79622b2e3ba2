# yaml-language-server: $schema=../../generated/operation.schema.json
current: getLink
changes: { to: {} }
confirm:
  message: "Erase the preserved copies of link {path.id} and fetch its page again? If the page is gone, nothing replaces them."
errors:
  - status: 200
    equals: Invalid URL.
    kind: invalid-input
    say: This link has no valid URL to preserve, so nothing changed. update_link can give it one.
undo: { none: The earlier copies are erased. }
tools:
  represerve_link:
    description: >-
      Erase a bookmark's preserved copies for good, then fetch the page again. If the page is gone, nothing
      replaces them.
    input: { link_id: path.id }
    output:
      with:
        link_id: path.id
        queued: { value: true }
        note: { value: The page is fetched in the background. get_link shows when it is preserved. }
