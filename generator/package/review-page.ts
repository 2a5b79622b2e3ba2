// Builds the review view into one HTML text. It is the same for every server.
import path from 'node:path';
import { toolcastPath } from './home.js';

interface Page {
  html: string;
  /** The files in it, for their licences. */
  inputs: string[];
}

/** The page's own word on the network, for a host that sets no policy. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; base-uri 'none'";

let built: Promise<Page> | undefined;

async function build(): Promise<Page> {
  const folder = toolcastPath('templates/review-page');
  const esbuild = await import('esbuild');
  // esbuild escapes `</script` and `</style` in what it writes.
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: folder,
    entryPoints: ['main.ts', 'style.css'],
    outdir: 'out',
    bundle: true,
    minify: true,
    format: 'iife',
    platform: 'browser',
    target: ['chrome123', 'safari17.5', 'firefox120'],
    tsconfigRaw: { compilerOptions: { strict: true } },
    legalComments: 'none',
    logLevel: 'silent',
    metafile: true,
    write: false,
  });
  const textOf = (ending: string): string =>
    outputFiles.find((file) => file.path.endsWith(ending))?.text ?? '';
  const html = [
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Review</title>',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<style>${textOf('.css')}</style></head><body><script>${textOf('.js')}</script></body></html>`,
  ].join('\n');
  const used = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  return { html, inputs: used.map((file) => path.resolve(folder, file)) };
}

export function reviewPage(): Promise<Page> {
  built ??= build();
  return built;
}
