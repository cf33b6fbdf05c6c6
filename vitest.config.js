import { defineConfig } from 'vitest/config';

// Generous, because tests crawl whole forums and CI machines are small. No test asserts on speed.
const TIMEOUT_MS = 180_000;
const timeouts = { testTimeout: TIMEOUT_MS, hookTimeout: TIMEOUT_MS };
const oneAtATime = { fileParallelism: false, ...timeouts };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'engine',
          include: ['test/**/*.test.ts'],
          exclude: ['test/ui/**', 'test/install/**'],
          ...timeouts,
        },
      },
      { test: { name: 'ui', include: ['test/ui/**/*.test.ts'], ...oneAtATime } },
      { test: { name: 'install', include: ['test/install/**/*.test.ts'], ...oneAtATime } },
    ],
  },
});
