import type { Settings } from '../contract.js';
import { SettingError } from '../errors.js';
import { nearest } from '../nearest.js';
import { fieldOf } from '../paths.js';
import { scriptSetting, settingName } from '../settings.js';
import type { ServerDefinition } from '../tool.js';

/** `Pet Store`, `pet-store` and `pet_store` name one preset. */
export function presetKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_');
}

/** Which tools the read-only switch and the filters leave. */
export class Visibility {
  readonly tools: ReadonlySet<string>;
  readonly #server: ServerDefinition;
  readonly #denied: ReadonlySet<string>;

  constructor(server: ServerDefinition, settings: Settings) {
    this.#server = server;
    const problems: string[] = [];
    const allowed = settings.allowTools && this.#matching('allowTools', settings.allowTools, problems);
    this.#denied = this.#matching('denyTools', settings.denyTools ?? [], problems);
    if (problems.length > 0) throw new SettingError(problems.join('\n'));
    const shown = Object.entries(server.tools).filter(
      ([name, { writes }]) =>
        (allowed?.has(name) ?? true) && !this.#denied.has(name) && !(settings.readOnly && writes),
    );
    const hasWrites = shown.some(([, { writes, builtIn }]) => writes && !builtIn);
    const { value: scripts } = scriptSetting(server.info, settings, 'scripts');
    const offered = { batch: hasWrites, run_read_script: scripts, run_write_script: scripts && hasWrites };
    this.tools = new Set(
      shown.flatMap(([name, { builtIn = '' }]) => (fieldOf(offered, builtIn) === false ? [] : name)),
    );
  }

  mayWrite(operation: string): boolean {
    const senders = Object.entries(this.#server.tools).filter(
      ([, { writes, builtIn }]) => !builtIn && writes?.includes(operation),
    );
    if (senders.some(([name, { writes }]) => writes?.[0] === operation && this.#denied.has(name)))
      return false;
    return senders.length === 0 || senders.some(([name]) => this.tools.has(name));
  }

  #matching(key: string, entries: string[], problems: string[]): Set<string> {
    const names = Object.keys(this.#server.tools);
    const presets = new Map(Object.entries(this.#server.presets));
    return new Set(
      entries.flatMap((entry) => {
        const wanted = entry.toLowerCase();
        const found = names.filter((name) =>
          wanted.endsWith('*')
            ? name.toLowerCase().startsWith(wanted.slice(0, -1))
            : name.toLowerCase() === wanted,
        );
        if (!wanted.includes('*')) found.push(...(presets.get(presetKey(entry)) ?? []));
        if (found.length === 0) {
          problems.push(
            `${settingName(this.#server.info, key)} has the entry ${JSON.stringify(entry)}, which matches no tool or preset. ` +
              `The nearest is ${nearest(entry, [...presets.keys(), ...names])}; the tools command lists them all.`,
          );
        }
        return found;
      }),
    );
  }
}
