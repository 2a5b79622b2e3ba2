import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const patient = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: 'test/support/build-servers.ts',
    // Tests spend much of their time waiting for a server, so Vitest's default of one less than the cores leaves them idle.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        test: {
          ...patient,
          name: 'main',
          // A worker then loads the generator, and packs a server's decoders, once for all its files.
          isolate: false,
          include: ['test/**/*.test.ts'],
          exclude: ['test/live/**', 'test/install/**'],
        },
      },
      { test: { ...patient, name: 'live', include: ['test/live/**/*.test.ts'], fileParallelism: false } },
      {
        test: {
          name: 'install',
          include: ['test/install/**/*.test.ts'],
          fileParallelism: false,
          testTimeout: 600_000,
          hookTimeout: 1_200_000,
        },
      },
    ],
  },
});
