// Gives a test file a virtual display of its own, since windows that share one take the focus from each other.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll } from 'vitest';
import { IN_VIRTUAL_DISPLAY } from '../../../scripts/setup/display.js';

// The display lasts until its input ends, so also no longer than this process.
const [program, ...args] = [...IN_VIRTUAL_DISPLAY, 'sh', '-c', 'echo "$DISPLAY $XAUTHORITY"; cat'];
const display = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
const ended = once(display, 'close');
const [said] = await Promise.race([once(display.stdout, 'data'), ended]);
const found = /^(:\d+) (.+)/.exec(said);
if (!found) throw new Error(`Xvfb did not start: ${said}`);
[, process.env.DISPLAY, process.env.XAUTHORITY] = found;

afterAll(async () => {
  display.stdin.end();
  await ended;
});
