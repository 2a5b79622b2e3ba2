import type { Diagnostics } from '../diagnostics.js';
import type { Model } from '../model/model.js';
import type { Scope } from '../model/scope.js';
import { checkCoverage, checkScripts, checkUndoIsDeclared } from './coverage.js';
import { checkEffects } from './no-effect.js';

/** Stage three: the rules that span operations. */
export function checkModel(model: Model, scope: Scope, diagnostics: Diagnostics): void {
  const { operations, tools } = model;
  const { overrides } = scope;
  // What an unreadable file declares would be reported as missing.
  if (overrides.incomplete) return;
  if (overrides.server) checkCoverage(model, scope);
  if (operations.some(({ undo }) => undo)) checkUndoIsDeclared(tools, scope);
  checkScripts(scope, tools, diagnostics);
  checkEffects(model, scope);
}
