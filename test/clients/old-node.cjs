// Preloaded, this takes away what the Node.js version in OLD_NODE lacks: 18.x or 20.18.x.
const version = process.env.OLD_NODE;

Object.defineProperty(process.versions, 'node', { value: version });
delete process.features.require_module;
if (version.startsWith('18.')) delete URL.parse;
