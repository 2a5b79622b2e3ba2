import fs from 'node:fs';
import { toolcastPath } from './home.js';

/** All that client.ts and the files behind it import, and the types that checking them needs. */
const CLIENT_PACKAGES = ['@types/node', 'lossless-json', 'undici'];

/** With the versions that the runtime is tested with. They are for development: the server's bundle needs none. */
export function clientPackages(): Record<string, string> {
  const { dependencies } = JSON.parse(fs.readFileSync(toolcastPath('package.json'), 'utf8'));
  return Object.fromEntries(CLIENT_PACKAGES.map((name) => [name, dependencies[name]]));
}

/** A project's servers share runtime/, which finds packages only in the folder above them all. */
export function sharedPackageFile(): string {
  return `${JSON.stringify({ private: true, type: 'module', devDependencies: clientPackages() }, null, 2)}\n`;
}
