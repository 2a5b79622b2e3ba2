// Preloaded into a server. Its clock is ahead by the seconds in the file that CLOCK_JUMP names, once that exists.
const { existsSync, readFileSync } = require('node:fs');

const now = Date.now;
const { CLOCK_JUMP } = process.env;
Date.now = () => now() + (existsSync(CLOCK_JUMP) ? Number(readFileSync(CLOCK_JUMP, 'utf8')) * 1000 : 0);
globalThis.Date = new Proxy(Date, {
  construct: (target, given) => new target(...(given.length > 0 ? given : [Date.now()])),
});
