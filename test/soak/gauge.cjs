// Preloaded into the server, with --expose-gc. SIGUSR2 makes it report what a full collection leaves.
process.on('SIGUSR2', () => {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  const count = (kind) => process.getActiveResourcesInfo().filter((name) => name === kind).length;
  const handles = `${count('Timeout')} timers, ${count('TCPSocketWrap')} sockets`;
  process.stderr.write(`gauge ${JSON.stringify({ live: heapUsed + external, rss, handles })}\n`);
});
