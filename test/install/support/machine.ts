// The Node and npm that the user typed `npm run test:install` with, which may be older than the Node that runs the tests.
import { execFile, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { packageRoot } from '../../../electron/engine/paths.ts';

/** Only a limit for a loaded machine with a cold npm cache. */
export const INSTALL_TIMEOUT_MS = 15 * 60_000;

const node = process.env.npm_node_execpath ?? process.execPath;
const npmCli =
  process.env.npm_execpath ??
  path.join(path.dirname(node), process.platform === 'win32' ? '' : '../lib', 'node_modules/npm/bin/npm-cli.js');

/** What npm and the test run set, and what would lead back to the checkout. */
const OF_THE_CHECKOUT = /^(path$|node_path$|git_(dir|index|work)|npm_(package|lifecycle|config_(\w+_)?prefix))/i;
const searchPath = process.env.PATH.split(path.delimiter).filter((folder) => !folder.startsWith(packageRoot));

export const machineEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THE_CHECKOUT.test(name))),
  PATH: [path.dirname(node), ...searchPath].join(path.delimiter),
};

/** Resolves to the program's output, and rejects with it if the program fails. */
export async function run(cwd, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env: machineEnv, maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

export const npm = (cwd, ...args) => run(cwd, node, npmCli, '--prefer-offline', '--no-audit', '--no-fund', ...args);

export const startNode = (...args) => spawn(node, args, { env: machineEnv });

/** A folder outside the checkout for a whole test file. Its name has a space, as many users' folders do. */
export function outsideFolder() {
  const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'focus install ')));
  afterAll(() => fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
