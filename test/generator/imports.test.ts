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
