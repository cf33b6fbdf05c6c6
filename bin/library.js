// The package's entry. An old Node would fail on the library's imports, with a message that names no cause.
import { createRequire } from 'node:module';
import { isNodeNewEnough } from '../scripts/setup/runtimes.js';

const load = createRequire(import.meta.url);
if (!isNodeNewEnough()) {
  throw new Error(`focus-studio needs Node ${load('../package.json').engines.node}, and this is ${process.version}.`);
}

export const { FocusError, openProject, readPage } = load('../out/library.js');
