import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const LAUNCHER = fileURLToPath(new URL('../../bin/focus.js', import.meta.url));

/** Starts the built `focus` command. `ended` resolves to its exit status and output. */
export function startFocus(args, options = {}) {
  const child = spawn(process.execPath, [LAUNCHER, ...args.map(String)], options);
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
  );
  return { child, ended };
}

export const focus = (...args) => startFocus(args).ended;

export const jsonLines = (output) =>
  output
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
