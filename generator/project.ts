// Project mode: specs/ and overrides/ give sources in generated/, and packages that run in dist/.
import fs from 'node:fs';
import path from 'node:path';
import { printable } from './diagnostics.js';
import type { ServerSource } from './generate.js';
import { UserError } from './user-error.js';

const SPEC_FILE = /\.(?:ya?ml|json)$/i;
/** A server's name holds no dot, so `<name>.overlay.yaml` and `<name>.<topic>.overlay.yaml` are never specs. */
const OVERLAY_FILE = /^([^.]+)\.(?:.+\.)?overlay\.[^.]+$/i;

/** The servers of a project: each spec in specs/, with its overlays there and the folder of its name in overrides/. */
export function projectSources(): ServerSource[] {
  if (!fs.existsSync('specs')) {
    throw new UserError(
      'There is no specs/ here. Name a spec: toolcast generate <spec> --name <name> --out <dir>',
    );
  }
  const files = fs
    .readdirSync('specs')
    .filter((file) => SPEC_FILE.test(file) && !file.startsWith('.'))
    .sort();
  const sources = files
    .filter((file) => !OVERLAY_FILE.test(file))
    .map((file) => {
      const name = file.replace(SPEC_FILE, '');
      const overlays = files.filter((other) => OVERLAY_FILE.exec(other)?.[1] === name);
      return {
        name,
        spec: path.join('specs', file),
        overlays: overlays.map((overlay) => path.join('specs', overlay)),
        // Without its overrides a server would guard nothing, so a missing folder is not taken as an empty one.
        overrides: path.join('overrides', name),
      };
    });
  const used = sources.flatMap(({ spec, overlays, overrides }) =>
    fs.existsSync(overrides) ? [spec, ...overlays] : overlays,
  );
  const stray = files.find((file) => /overlay/i.test(file) && !used.includes(path.join('specs', file)));
  if (stray === undefined) return sources;
  throw new UserError(
    `${printable(path.join('specs', stray))} belongs to no server. The overlay of specs/<name>.yaml is specs/<name>.overlay.yaml, and a spec needs overrides/<name>/.`,
  );
}
