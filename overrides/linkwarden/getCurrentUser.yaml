# yaml-language-server: $schema=../../generated/operation.schema.json
tools:
  get_current_user:
    description: Get the token's account, and which copies it preserves by default.
    input: {}
    output: { spread: true }
