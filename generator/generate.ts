import path from 'node:path';
import { checkModel } from './check/check.js';
import type { Diagnostics } from './diagnostics.js';
import { loadSpec, type SpecOptions } from './load/spec.js';
import { buildModel } from './model/build.js';
import type { Model } from './model/model.js';
import { loadOverrides, NO_OVERRIDES } from './overrides/load.js';
import { sharedPackageFile } from './package/client-packages.js';
import { UserError } from './user-error.js';

const SERVER_NAME = /^[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*$/;

export interface ServerSource extends SpecOptions {
  name: string;
  spec: string;
  overrides?: string | undefined;
}

/** Stages one to three. Gives no model when the spec cannot be read. */
export async function describeServer(
  source: ServerSource,
  diagnostics: Diagnostics,
): Promise<Model | undefined> {
  if (!SERVER_NAME.test(source.name) || source.name.length > 40 || source.name === 'runtime') {
    throw new UserError(
      `"${source.name}" cannot name a server. Use up to 40 lower-case letters, digits and "-", as in "pet-store".`,
    );
  }
  const overrides =
    source.overrides === undefined
      ? NO_OVERRIDES
      : loadOverrides(source.overrides, diagnostics, source.overlays);
  const spec = await loadSpec(source.spec, source, diagnostics);
  if (!spec) return undefined;
  const { model, scope } = buildModel(source.name, spec, overrides, diagnostics);
  checkModel(model, scope, diagnostics);
  return model;
}

/** Every file of the output folder. With `nested`, each server has a folder of its own in it. */
export async function emitFolder(
  models: Model[],
  out: string,
  nested: boolean,
): Promise<Map<string, string>> {
  // The compiler takes a second to load, which a run that only reports mistakes need not spend.
  const [{ emitServer }, { commonFiles }] = await Promise.all([
    import('./emit/emit.js'),
    import('./emit/runtime.js'),
  ]);
  const files = commonFiles();
  if (nested) files.set('package.json', sharedPackageFile());
  for (const model of models) {
    const prefix = nested ? `${model.info.api.name}/` : '';
    const layout = {
      server: path.resolve(out, prefix),
      runtime: path.resolve(out, 'runtime'),
      overrides: path.resolve(model.overridesFolder),
    };
    for (const [name, text] of await emitServer(model, layout)) files.set(prefix + name, text);
  }
  return files;
}
