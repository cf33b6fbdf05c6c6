import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { packageRoot } from '../../electron/engine/paths.ts';

export interface Timing {
  seconds: number;
  peakMegabytes: number;
}

const PEAK_MARK = 'peak kilobytes: ';
const REPORT_PEAK = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => console.error('${PEAK_MARK}' + process.resourceUsage().maxRSS));`;

/** Runs the built command in a process of its own, and measures it from start to end. */
export async function timedFocus(...args: string[]): Promise<Timing> {
  const startedAt = performance.now();
  const child = spawn(process.execPath, ['--import', REPORT_PEAK, path.join(packageRoot, 'bin', 'focus.js'), ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [[status], messages] = await Promise.all([once(child, 'close'), text(child.stderr)]);
  if (status !== 0) throw new Error(`focus ${args[0]} ended with ${status}: ${messages}`);
  return {
    seconds: (performance.now() - startedAt) / 1000,
    peakMegabytes: Number(messages.split(PEAK_MARK)[1]) / 1024,
  };
}

export const FULL_SPEED = ['--delay', '0', '--concurrency', '8'];
