import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

/** What each folder imports, types included. A file beside the folders counts as one of them. */
function importsIn(root) {
  const graph = new Map();
  for (const file of fs.readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.ts'))) {
    const nodeOf = (name) =>
      path
        .normalize(name)
        .split(path.sep)[0]
        .replace(/\.[jt]s$/, '');
    const specifiers = [
      ...fs.readFileSync(path.join(root, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']*)'/g),
    ];
    const targets = specifiers.map(([, specifier]) => nodeOf(path.join(path.dirname(file), specifier)));
    graph.set(nodeOf(file), [
      ...(graph.get(nodeOf(file)) ?? []),
      ...targets.filter((target) => target !== nodeOf(file)),
    ]);
  }
  return graph;
}

function cycleFrom(graph, trail, cleared) {
  const node = trail.at(-1);
  if (trail.indexOf(node) < trail.length - 1) return trail.slice(trail.indexOf(node));
  if (cleared.has(node)) return undefined;
  for (const next of new Set(graph.get(node))) {
    const cycle = cycleFrom(graph, [...trail, next], cleared);
    if (cycle) return cycle;
  }
  cleared.add(node);
  return undefined;
}

it.each(['generator', 'templates/runtime'])('the folders of %s import one way', (folder) => {
  const graph = importsIn(fileURLToPath(new URL(`../../${folder}`, import.meta.url)));
  const cycles = [...graph.keys()].flatMap((node) => cycleFrom(graph, [node], new Set())?.join(' > ') ?? []);
  expect([...graph.values()].flat().length).toBeGreaterThan(50);
  expect([...new Set(cycles)]).toEqual([]);
});

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The files that `pattern` finds imported in one, as paths from the repository's root. */
function importedBy(file, pattern) {
  return [...fs.readFileSync(path.join(ROOT, file), 'utf8').matchAll(pattern)].map(([, specifier]) =>
    path.posix.join(path.posix.dirname(file), specifier).replace(/\.js$/, '.ts'),
  );
}

/** The files outside a folder that it imports, types included. */
function importedFromOutside(folder) {
  return fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) =>
      importedBy(`${folder}/${name.replaceAll(path.sep, '/')}`, /(?:from |import[ (])'(\.[^']*)'/g),
    )
    .filter((file) => !file.startsWith(`${folder}/`));
}

it('the runtime imports neither the generator nor a policy', () => {
  expect(importedFromOutside('templates/policies')).toContain('templates/runtime/errors.ts');
  expect(importedFromOutside('templates/runtime')).toEqual([]);
});

it('the generator imports no handler, and nothing that it generated', () => {
  const files = importedFromOutside('generator');
  expect(files).toContain('templates/runtime/paths.ts');
  expect(files.filter((file) => /^(?:overrides|examples|generated)\//.test(file))).toEqual([]);
});

it.each(['joplin', 'linkding', 'linkwarden'])(
  '%s starts without the pipeline or the module of a tool',
  (name) => {
    const loaded = new Set([`generated/${name}/main.ts`]);
    for (const file of loaded)
      for (const next of importedBy(file, /^(?:import|export) (?!type )[^';]*'(\.[^']*\.js)'/gm))
        loaded.add(next);
    expect(loaded).toContain('generated/runtime/engine/visibility.ts');
    expect(
      [...loaded].filter((file) => /\/(?:tools\/|operations\.ts|call\/pipeline\.ts)/.test(file)),
    ).toEqual([]);
  },
);
