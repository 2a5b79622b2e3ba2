import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Diagnostics, formatDiagnostics } from '../../generator/diagnostics.js';
import { describeServer, emitFolder } from '../../generator/generate.js';
import { bundleServer } from '../../generator/package/bundle.js';
import { writeOutput } from '../../generator/write.js';

type Files = Record<string, string | object>;

/** Writes a spec and its overrides to a throwaway folder, and runs the stages that find mistakes. */
export async function describeSpec(spec: string | object, overrides?: Files) {
  const folder = mkdtempSync(join(tmpdir(), 'toolcast-spec-'));
  const inOverrides = Object.entries(overrides ?? {}).map(([name, text]) => [`overrides/${name}`, text]);
  mkdirSync(join(folder, 'overrides'));
  for (const [name, content] of [['spec.yaml', spec], ...inOverrides]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === 'string' ? content : JSON.stringify(content, null, 1),
    );
  }
  const diagnostics = new Diagnostics();
  const source = {
    name: 'app',
    spec: join(folder, 'spec.yaml'),
    overrides: overrides && join(folder, 'overrides'),
  };
  const model = await describeServer(source, diagnostics);
  return { folder, model, diagnostics, remove: () => rmSync(folder, { recursive: true, force: true }) };
}

/** Generates and bundles a server named `app`, whose settings start with `APP_`. */
export async function generateServer(spec: string | object, overrides?: Files) {
  const described = await describeSpec(spec, overrides);
  if (described.diagnostics.failed) throw new Error(formatDiagnostics(described.diagnostics.all));
  const out = join(described.folder, 'out');
  writeOutput(out, await emitFolder([described.model], out, false));
  await bundleServer(out, out);
  return { ...described, out, bin: join(out, 'main.cjs') };
}
