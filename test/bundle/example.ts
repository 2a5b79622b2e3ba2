const row = (key, name, type, rest = {}) => ({
  key,
  names: [{ name }],
  type,
  description: `The ${key}.`,
  ...rest,
});

/** A small server's description. `api` and `url` change its API and its URL setting. */
export function exampleServer({ api = {}, url = {}, ...rest } = {}) {
  return {
    info: {
      api: {
        name: 'shelf',
        title: 'Shelf',
        version: '1.2.3',
        envPrefix: 'SHELF',
        basePath: '',
        schemes: { key: { type: 'bearer' } },
        security: [['key']],
        ...api,
      },
      instructions: '',
      tokenHelp: 'Make a token under Settings.',
      settings: [
        row('url', 'SHELF_URL', 'url', url),
        row('token', 'SHELF_TOKEN', 'text', { secret: true }),
        row('headers', 'SHELF_HEADERS', 'headers', { secret: true }),
        row('clientId', 'SHELF_CLIENT_ID', 'text'),
        row('clientSecret', 'SHELF_CLIENT_SECRET', 'text', { secret: true }),
        row('readOnly', 'SHELF_READ_ONLY', 'boolean', { default: false }),
        row('allowTools', 'SHELF_ALLOW_TOOLS', 'list'),
        row('denyTools', 'SHELF_DENY_TOOLS', 'list'),
        row('host', 'MCP_HOST', 'text', { default: '127.0.0.1' }),
        row('port', 'MCP_PORT', 'integer', { default: 3000 }),
        row('apiKey', 'MCP_API_KEY', 'text', { secret: true }),
      ],
    },
    description: 'Reads and edits books.',
    tools: [
      {
        name: 'list_books',
        description: 'List books. The newest come first.',
        inputSchema: {
          type: 'object',
          required: ['sort'],
          properties: {
            sort: { enum: ['new', 'old'] },
            limit: { type: 'integer', minimum: 1, maximum: 100, default: 20, description: 'Page size.' },
            tags: { anyOf: [{ type: 'array', items: { type: 'string' }, maxItems: 5 }, { type: 'null' }] },
          },
        },
        outputSchema: { type: 'object', properties: { books: {} } },
        annotations: { readOnlyHint: true, openWorldHint: false },
      },
    ],
    presets: { essential: ['list_books'] },
    ...rest,
  };
}
