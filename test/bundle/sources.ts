import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { projectFiles } from '../../generator/package/project-files.js';
import { scratch } from '../generator/scratch.js';
import { exampleServer } from './example.js';

export const sources = (files) => scratch({ ...Object.fromEntries(projectFiles(exampleServer())), ...files });
export const run = (dir, ...args) => execFileSync(path.join(dir, 'main.cjs'), args, { encoding: 'utf8' });
export const read = (dir, name) => fs.readFileSync(path.join(dir, name), 'utf8');
