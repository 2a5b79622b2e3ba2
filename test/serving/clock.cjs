// Preloaded into a server. Its clock jumps 301 seconds ahead once the file named by CLOCK_JUMP exists.
const { existsSync } = require('node:fs');

const now = Date.now;
Date.now = () => now() + (existsSync(process.env.CLOCK_JUMP) ? 301_000 : 0);
