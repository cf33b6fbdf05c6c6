import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { packageRoot } from '../../electron/engine/paths.ts';

export interface Timing {
  seconds: number;
  /** User and system time, of all its threads. */
  cpuSeconds: number;
  peakMegabytes: number;
}

const USAGE_MARK = 'resource usage: ';
const REPORT_USAGE = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => console.error('${USAGE_MARK}' + JSON.stringify(process.resourceUsage())));`;

/** Runs the built command in a process of its own, and measures it from start to end. */
export async function timedFocus(...args: string[]): Promise<Timing> {
  const startedAt = performance.now();
  const child = spawn(
    process.execPath,
    ['--import', REPORT_USAGE, path.join(packageRoot, 'bin', 'focus.js'), ...args],
    {
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  const [[status], messages] = await Promise.all([once(child, 'close'), text(child.stderr)]);
  if (status !== 0) throw new Error(`focus ${args[0]} ended with ${status}: ${messages}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(messages.split(USAGE_MARK)[1] ?? '');
  return {
    seconds: (performance.now() - startedAt) / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakMegabytes: usage.maxRSS / 1024,
  };
}

export const FULL_SPEED = ['--delay', '0', '--concurrency', '8'];
