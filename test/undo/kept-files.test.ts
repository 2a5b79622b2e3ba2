import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { moveHistory } from '../../templates/runtime/journal/move.js';
import { prune, roomIn } from '../../templates/runtime/journal/retention.js';

const HOUR = 3600_000;
const MB = 1_000_000;
let root: string;
let history: string;

beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'toolcast-kept-'));
  history = join(root, 'a'.repeat(24));
  fs.mkdirSync(history);
});
afterEach(() => fs.rmSync(root, { recursive: true }));

/** Sizes are in MB, and the files sparse. */
function plant(hoursAgo: number, sizes: { text?: number; file?: number }) {
  const id = `${(Date.now() - hoursAgo * HOUR).toString(36).padStart(9, '0')}-000000`;
  const names = { text: `${id}.jsonl`, file: `${id}.0.file` };
  for (const [kind, size] of Object.entries(sizes)) {
    fs.writeFileSync(join(history, names[kind]), '');
    fs.truncateSync(join(history, names[kind]), size * MB);
  }
  return names;
}

function survivors(): string[] {
  prune(history);
  return fs.readdirSync(history).sort();
}

it('drops the oldest files before any change, and counts only the last day against new ones', () => {
  const [edit, old, older] = [
    plant(200, { text: 1 }),
    plant(30, { text: 0, file: 20 }),
    plant(50, { text: 0, file: 20 }),
  ];
  const fresh = plant(1, { text: 1, file: 50 });
  expect(roomIn(history)).toBe(29 * MB);
  expect(survivors()).toEqual([edit.text, older.text, old.file, old.text, fresh.file, fresh.text]);
});

it("counts files in the history's size, and removes them with their change", () => {
  plant(50, { text: 30, file: 1 });
  const fresh = plant(1, { text: 0, file: 79 });
  expect(survivors()).toEqual([fresh.file, fresh.text]);
});

it('removes the file of an expired change, and one whose change is gone', () => {
  plant(31 * 24, { text: 0, file: 1 });
  plant(2, { file: 1 });
  const recent = plant(25, { text: 0 });
  const fresh = plant(1, { text: 0 });
  expect(survivors()).toEqual([recent.text, fresh.text]);
});

it('keeps what two servers have promised of the same room', () => {
  const changes = [3, 2, 1].map((hours) => plant(hours, { text: 0, file: 60 }));
  expect(survivors()).toEqual(changes.flatMap(({ file, text }) => [file, text]));
  expect(roomIn(history)).toBe(0);
});

it('moves files along with their history', () => {
  const { file, text } = plant(1, { text: 0, file: 1 });
  const target = moveHistory(history, join(root, 'moved'));
  expect(fs.readdirSync(target).sort()).toEqual([file, text]);
});
