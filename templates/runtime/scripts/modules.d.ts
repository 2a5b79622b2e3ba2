// What the bundler makes of these imports: bytes, a module bundled by itself as text, and the review page's HTML.
declare module '*.wasm';
declare module '*?bundled';
declare module 'toolcast:review-page';
