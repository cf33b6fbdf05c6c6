// `npm test`: the linter, the type checker and every test. With arguments, only vitest, which is given them.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { installAndBuild, needWindows, run, tool } from './setup/checkout.js';

function runVitest(args) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-results-'));
  const file = path.join(folder, 'results.json');
  const status = run(
    ...needWindows(),
    ...tool('vitest'),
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
const args = process.argv.slice(2);
const checks =
  args.length > 0
    ? []
    : [[...tool('@biomejs/biome', 'biome'), 'check', '--error-on-warnings'], tool('typescript', 'tsc')];
const failedChecks = checks.filter((check) => run(...check) !== 0).length;
const { passed, failed } = runVitest(args);
console.log(`${passed} passed, ${failed + failedChecks} failed`);
process.exitCode = failed + failedChecks > 0 ? 1 : 0;
