import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../support/loopback.js';
import { CLI } from './notes.js';
import { scratch } from './scratch.js';

const END = '~~ end ~~';
const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** A console block gives commands with what they print. Any other is a file, named in its first line. */
function stepsOf(page: string) {
  return [...page.matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, language, block]) => {
    if (language !== 'console')
      return { command: `printf %s ${quoted(block)} > ${/^\S+ (\S+)/.exec(block)[1]}`, prints: '' };
    const entries = block.split(/^\$ /m).slice(1);
    return entries.map((entry) => entry.split(/\n(.*)/s)).map(([command, prints]) => ({ command, prints }));
  });
}

/** `...` stands for any text. */
function patternOf(prints: string) {
  const parts = prints.trim().split(/\n?\.\.\.\n?/);
  return new RegExp(`^${parts.map((part) => part.replace(/[^\w\s]/g, '\\$&')).join('[^]*')}$`);
}

test.skipIf(process.platform === 'win32')(
  'each command of the tutorial prints what the page shows, in a folder outside the project',
  async () => {
    const free = await listen(() => {});
    await free.close();
    const page = fs.readFileSync('docs/tutorial.md', 'utf8').replaceAll('4010', new URL(free.url).port);
    const home = scratch({ 'bin/toolcast': `#!/bin/sh\nexec ${CLI.map(quoted).join(' ')} "$@"\n` });
    fs.chmodSync(path.join(home, 'bin/toolcast'), 0o755);
    const cwd = path.join(home, 'my recipes');
    fs.cpSync('docs/tutorial', cwd, { recursive: true });

    const steps = stepsOf(page);
    const script = steps.map(({ command }) => `${command}\nstatus=$?; echo '${END}'; (exit $status)`);
    const PATH = [path.join(home, 'bin'), path.dirname(process.execPath), process.env.PATH].join(
      path.delimiter,
    );
    const env = { PATH, HOME: home, npm_config_offline: 'true', npm_config_update_notifier: 'false' };
    const shell = spawn('bash', ['-c', ['exec 2>&1', ...script].join('\n')], {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => {
      if (!shell.stdout.readableEnded) process.kill(-shell.pid);
    });
    const printed = (await text(shell.stdout)).split(END);

    expect(steps.length).toBeGreaterThan(20);
    for (const [index, { command, prints }] of steps.entries()) {
      expect.soft(printed[index]?.trim(), command).toMatch(patternOf(prints));
    }
  },
  600_000,
);
