// The settings that name notebooks, and which notebooks those are.
import type { Context, RecordSet } from '../../../generated/joplin/handlers.js';
import { quote } from '../../../generated/runtime/words.js';

const NAMES = { notebooks: 'JOPLIN_NOTEBOOKS', readOnlyNotebooks: 'JOPLIN_READ_ONLY_NOTEBOOKS' };
const ADVICE =
  'Give ids, or whole paths such as Work/Projects, without quotes and separated by commas. A title that holds a comma needs its id.';

type Setting = keyof typeof NAMES;
type Notebooks = RecordSet<'notebook'>;

/** Undefined when the setting is not given. */
export function entriesOf({ settings }: Context, setting: Setting): string[] | undefined {
  return settings[setting]
    ?.split(/[,\n]/)
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '');
}

/** For each entry, the ids of the notebooks outside the trash that it fits. */
export function fitsOf(context: Context, setting: Setting, all: Notebooks['all']): string[][] {
  const live = context.records.notebook.setOf(all.filter((notebook) => !notebook.deleted_time));
  return (entriesOf(context, setting) ?? []).map((entry) =>
    // Only from the top: if "Work" is renamed, "Private/Work" must not take its place.
    live.matching(live.get(entry.toLowerCase()) ? entry : `/${entry}`).map(({ id }) => id),
  );
}

/** The ids that a setting names. An entry that is not clear allows nothing at all. */
export function namedBy(context: Context, setting: Setting, notebooks: Notebooks): string[] {
  const name = NAMES[setting];
  if (entriesOf(context, setting)?.length === 0) throw context.refuse(`${name} names no notebook. ${ADVICE}`);
  return fitsOf(context, setting, notebooks.all).map(([found, ...rivals], index) => {
    if (found && rivals.length === 0) return found;
    const fault = found ? 'fits several notebooks' : 'fits no notebook outside the trash';
    const guess = found ? '' : guessAt(context, entriesOf(context, setting)?.[index] ?? '', notebooks);
    throw context.refuse(`Entry ${index + 1} of ${name} ${fault}.${guess} ${ADVICE}`);
  });
}

/** A confined server names no notebook here, since it may lie outside. */
function guessAt({ settings }: Context, entry: string, notebooks: Notebooks): string {
  if (settings.notebooks !== undefined) return '';
  const near = [...notebooks.matching(entry), ...notebooks.near(entry)].find(
    ({ deleted_time }) => !deleted_time,
  );
  return near ? ` Did you mean ${quote(notebooks.pathOf(near.id))}?` : '';
}
