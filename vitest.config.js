import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { isDisplayVirtual } from './scripts/setup/display.js';

// Generous, because tests crawl whole forums and CI machines are small. No test asserts on speed.
const TIMEOUT_MS = 180_000;
const timeouts = { testTimeout: TIMEOUT_MS, hookTimeout: TIMEOUT_MS };
// A process runs one file after another, and so loads and compiles the engine once.
const sharedProcess = { isolate: false, unstubEnvs: true };
const oneAtATime = { fileParallelism: false };
// Windows on one display take the focus from each other, and only virtual displays can be had in any number.
const windows = isDisplayVirtual() ? { setupFiles: ['test/ui/support/own-display.ts'] } : oneAtATime;

export default defineConfig({
  test: {
    // One more than the cores, since a test that drives a window or a command often waits.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        test: {
          name: 'engine',
          include: ['test/**/*.test.ts'],
          exclude: ['test/ui/**', 'test/install/**', 'test/queue/**'],
          ...sharedProcess,
          ...timeouts,
        },
      },
      { test: { name: 'ui', include: ['test/ui/*.test.ts'], ...windows, ...timeouts } },
      // With these, `npm test` would take nine minutes on two cores, and not under six.
      { test: { name: 'slow-ui', include: ['test/ui/slow/*.test.ts'], ...windows, ...timeouts } },
      { test: { name: 'queue', include: ['test/queue/**/*.test.ts'], ...timeouts } },
      { test: { name: 'install', include: ['test/install/**/*.test.ts'], ...oneAtATime, ...timeouts } },
    ],
  },
});
