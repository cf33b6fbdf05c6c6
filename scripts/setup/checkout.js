// Makes a fresh clone ready to run, and runs commands in it. Plain JavaScript, since it must start on an old Node.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { DISPLAY_ADVICE, displayPrefix, ensureLibraries, LIBRARY_ADVICE } from './display.js';
import { electronFolder, ensureElectron } from './electron.js';
import { findNode, findOldestNode, LEAST_NODE, NODE_ADVICE } from './runtimes.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));

function giveUp(advice) {
  console.error(advice);
  process.exit(1);
}

export const node = (await findNode()) ?? giveUp(NODE_ADVICE);
process.env.PATH = `${path.dirname(node)}${path.delimiter}${process.env.PATH}`;
// Editors built on Electron leave this set in their terminals, and it would turn the studio into a bare Node.
delete process.env.ELECTRON_RUN_AS_NODE;

/** Runs a command in the checkout, and returns its exit status. */
export const run = (command, ...args) => spawnSync(command, args, { cwd: root, stdio: 'inherit' }).status ?? 1;

export function runOrExit(...words) {
  const status = run(...words);
  if (status !== 0) process.exit(status);
}

/** The words that start a dependency's command, with no shell. */
export function tool(packageName, command = packageName) {
  const home = path.join(root, 'node_modules', packageName);
  const { bin } = JSON.parse(fs.readFileSync(path.join(home, 'package.json'), 'utf8'));
  return [node, path.join(home, bin[command] ?? bin)];
}

export const needOldestNode = async () =>
  (await findOldestNode()) ?? giveUp(`Run this on Node ${LEAST_NODE}, or install micromamba, which can fetch it.`);

const changedAt = (file) => fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function needsInstall() {
  // A linked folder is shared with another checkout, and `npm ci` would empty it.
  if (fs.lstatSync(path.join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  return changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json');
}

/** Installs the dependencies if they are missing or outdated, and builds. */
export function installAndBuild() {
  if (needsInstall()) {
    console.error('Installing the dependencies');
    const npm = process.env.npm_execpath ? [node, process.env.npm_execpath] : ['npm'];
    runOrExit(...npm, 'ci', '--ignore-scripts', '--no-audit', '--no-fund', '--include=dev');
  }
  runOrExit(node, 'scripts/build.js');
}

export function needElectron() {
  if (!ensureElectron(root, node))
    giveUp('Electron could not be downloaded. Check the network, then run: npx install-electron');
}

/** Sets up Electron and a display, and returns the words to put before a command that opens windows. */
export function needWindows() {
  needElectron();
  if (!ensureLibraries(path.join(electronFolder(root), 'electron'))) giveUp(LIBRARY_ADVICE);
  return displayPrefix() ?? giveUp(DISPLAY_ADVICE);
}
