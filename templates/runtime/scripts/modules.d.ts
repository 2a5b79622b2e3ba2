// What the bundler makes of these imports: bytes, and a module bundled by itself, as text.
declare module '*.wasm';
declare module '*?bundled';
