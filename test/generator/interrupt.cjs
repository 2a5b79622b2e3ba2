// Preloaded into the CLI. INTERRUPT holds a signal, a function of node:fs and a pattern: the process sends itself
// the signal just before it first calls that function with a path that matches.
const fs = require('node:fs');

const [signal, name, pattern] = JSON.parse(process.env.INTERRUPT);
const { [name]: original, writeSync } = fs;

fs[name] = (...args) => {
  if (args.slice(0, name === 'renameSync' ? 2 : 1).some((file) => new RegExp(pattern).test(file))) {
    fs[name] = original;
    writeSync(2, `${signal}\n`);
    process.kill(process.pid, signal);
  }
  return original(...args);
};
