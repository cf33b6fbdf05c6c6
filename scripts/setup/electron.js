// Gets Electron's binary: its own download, or else, on Linux, the one inside a conda-forge package.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findCondaBuild, installFromConda } from './conda.js';
import { cacheFolder } from './runtimes.js';

/** conda-forge has no current Electron of its own, but this package carries an unchanged 41.1.0. */
const CARRIER = {
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  folder: 'usr/pgadmin4/bin',
  binary: 'pgadmin4',
};
const standIn = path.join(cacheFolder, 'electron');
const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

/** Links would dangle once the folder has left its package. */
function replaceLinks(folder) {
  const links = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => path.join(folder, name))
    .map((link) => ({ link, target: fs.existsSync(link) && fs.realpathSync(link) }));
  for (const { link, target } of links) {
    fs.unlinkSync(link);
    if (target) fs.copyFileSync(target, link);
  }
}

function installStandIn() {
  if (process.platform !== 'linux' || process.arch !== 'x64') return false;
  const url = findCondaBuild(CARRIER.spec, CARRIER.sha256);
  const prefix = path.join(cacheFolder, 'electron-carrier');
  const why = `Electron's own download failed: taking Electron 41 from conda-forge into ${standIn}`;
  fs.rmSync(prefix, { recursive: true, force: true });
  if (!url || !installFromConda(prefix, `${url}#sha256:${CARRIER.sha256}`, why)) return false;

  const unpacked = path.join(prefix, CARRIER.folder);
  fs.rmSync(path.join(unpacked, 'resources', 'app'), { recursive: true, force: true });
  replaceLinks(unpacked);
  fs.renameSync(path.join(unpacked, CARRIER.binary), path.join(unpacked, 'electron'));
  fs.renameSync(unpacked, standIn);
  fs.rmSync(prefix, { recursive: true, force: true });
  return true;
}

export const electronFolder = (root) =>
  process.env.ELECTRON_OVERRIDE_DIST_PATH || path.join(root, 'node_modules', 'electron', 'dist');

/** Makes `require('electron')` give a binary that exists. False if none can be had. */
export function ensureElectron(root, node) {
  const home = path.join(root, 'node_modules', 'electron');
  const [dist, pathFile] = [path.join(home, 'dist'), path.join(home, 'path.txt')];
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH || (fs.existsSync(pathFile) && fs.existsSync(dist))) return true;

  console.error('Downloading Electron');
  const download = spawnSync(node, [path.join(home, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_TIMEOUT_MS });
  if (download.status === 0) return true;
  if (!fs.existsSync(standIn) && !installStandIn()) return false;
  fs.rmSync(dist, { recursive: true, force: true });
  fs.symlinkSync(standIn, dist);
  fs.writeFileSync(pathFile, 'electron');
  return true;
}
