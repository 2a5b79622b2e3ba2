/**
 * `URL.parse`, from Node.js 20.18 and 22.1, is the newest thing that the runtime needs. A comparison with 20.20
 * would refuse 20.18 and 20.19, which work, and pass 21, which does not.
 */
export function nodeIsTooOld(): boolean {
  return typeof URL.parse !== 'function';
}

/** It gives the path, because a desktop client often finds another `node` than the shell does. */
export function oldNodeAdvice(): string {
  return (
    `This needs Node.js 20.20, or 22.12 or later, but ${process.execPath} is ${process.versions.node}. ` +
    'Install a newer Node.js, or start this with the full path of one.'
  );
}
