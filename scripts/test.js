// `npm test`: the linter, the type checker, and the engine's and the window's tests. With arguments, only vitest, which
// is given them. --oldest-node runs it on the oldest Node that the product supports, with no display.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { installAndBuild, needOldestNode, needWindows, node, run, tool } from './setup/checkout.js';

function runVitest(launcher, args) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-results-'));
  const file = path.join(folder, 'results.json');
  const status = run(
    ...launcher,
    tool('vitest').at(-1),
    'run',
    '--reporter=default',
    '--reporter=json',
    `--outputFile=${file}`,
    ...args,
  );
  const { numPassedTests = 0, numFailedTests = 0 } = fs.existsSync(file)
    ? JSON.parse(fs.readFileSync(file, 'utf8'))
    : {};
  fs.rmSync(folder, { recursive: true });
  // A file that fails to load fails the run without failing a test.
  return { passed: numPassedTests, failed: Math.max(numFailedTests, status === 0 ? 0 : 1) };
}

installAndBuild();
const args = process.argv.slice(2).filter((word) => word !== '--oldest-node');
const launcher = process.argv.includes('--oldest-node') ? [await needOldestNode()] : [...needWindows(), node];
const checks =
  args.length > 0
    ? []
    : [[...tool('@biomejs/biome', 'biome'), 'check', '--error-on-warnings'], tool('typescript', 'tsc')];
const failedChecks = checks.filter((check) => run(...check) !== 0).length;
const { passed, failed } = runVitest(launcher, args.length > 0 ? args : ['--project=engine', '--project=ui']);
console.log(`${passed} passed, ${failed + failedChecks} failed`);
process.exitCode = failed + failedChecks > 0 ? 1 : 0;
