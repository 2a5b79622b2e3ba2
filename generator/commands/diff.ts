import { Diagnostics, formatDiagnostics } from '../diagnostics.js';
import { compare } from '../diff/compare.js';
import { reportText } from '../diff/text.js';
import { describeServer } from '../generate.js';
import type { Diagnostic } from '../source.js';
import { UserError } from '../user-error.js';
import { overridesFolder, parseOptions, REF_FLAGS, refOptions, UsageError } from './options.js';

const FLAGS = {
  overrides: { type: 'string' },
  json: { type: 'boolean' },
  overlay: { type: 'string', multiple: true },
  ...REF_FLAGS,
} as const;
/** A script must be able to tell a break, which is 1, from a comparison that never took place. */
const CANNOT_COMPARE = 2;

export async function diff(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, FLAGS);
  const [oldSpec, newSpec, extra] = positionals;
  if (!oldSpec || !newSpec || extra !== undefined) {
    throw new UsageError('Write it as: toolcast diff <old spec> <new spec> [--overrides <dir>] [--json].');
  }
  try {
    const source = {
      name: 'server',
      overrides: overridesFolder(values.overrides),
      overlays: values.overlay,
      ...refOptions(values),
    };
    const [earlier, later] = [new Diagnostics(), new Diagnostics()];
    const before = await describeServer({ ...source, spec: oldSpec }, earlier);
    const after = before && (await describeServer({ ...source, spec: newSpec }, later));
    if (!before || !after || after.overridesAreIncomplete) {
      throw new UserError(
        `${formatDiagnostics(errorsOf(before ? later : earlier))}\n\nNothing was compared.`,
      );
    }
    const report = compare(before, after, errorsOf(later));
    console.log(values.json ? JSON.stringify(report, null, 2) : reportText(report));
    return report.breaks ? 1 : 0;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(error.message);
    return CANNOT_COMPARE;
  }
}

function errorsOf({ all }: Diagnostics): Diagnostic[] {
  return all.filter(({ severity }) => severity === 'error');
}
