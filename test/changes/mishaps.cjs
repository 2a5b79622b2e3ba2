// Preloaded into a server. The JSON in the file named by MISHAPS shifts its clock and fills its disk.
const fs = require('node:fs');

const { readFileSync, writeFileSync } = fs;
const mishaps = () => JSON.parse(readFileSync(process.env.MISHAPS, 'utf8'));
const RealDate = Date;
const now = () => RealDate.now() + (mishaps().shiftMs ?? 0);
globalThis.Date = new Proxy(RealDate, {
  construct: (_, args) => (args.length > 0 ? new RealDate(...args) : new RealDate(now())),
  get: (_, name) => (name === 'now' ? now : RealDate[name]),
});

let lines = 0;
fs.writeFileSync = (file, text, ...rest) => {
  const isJournal = typeof file === 'number' && /^\{"(?:format|intent|outcome)/.test(text);
  if (!isJournal || !mishaps().fullAt?.includes(lines++)) return writeFileSync(file, text, ...rest);
  writeFileSync(file, text.slice(0, 12));
  throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
};
