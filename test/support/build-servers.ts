import { existsSync, readdirSync } from 'node:fs';
import { bundleServer } from '../../generator/package/bundle.js';

/** Tests run the bundles that users run, so each run builds them from generated/ first. */
export default async function setup() {
  if (!existsSync('generated')) throw new Error('There is no generated/. Run "npm run generate" first.');
  const servers = readdirSync('generated').filter((name) => existsSync(`generated/${name}/main.ts`));
  for (const name of servers) await bundleServer(`generated/${name}`, `dist/${name}`);
}
