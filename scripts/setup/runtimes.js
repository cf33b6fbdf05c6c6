// Where the stand-in runtimes are cached, and which Node is new enough. The `focus` launcher uses this too.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Needed for zstd in node:zlib, and by better-sqlite3, which crashes older versions outright. */
const LEAST_NODE = '22.19';

const cacheHome = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || path.join(os.homedir(), '.cache');
export const cacheFolder = path.join(cacheHome, 'focus-studio');
const cachedNodePrefix = path.join(cacheFolder, 'node');
const cachedNode = path.join(cachedNodePrefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');

function rankOf(version) {
  const [major, minor] = version.split('.').map(Number);
  return major * 1000 + minor;
}

export const isNodeNewEnough = () => rankOf(process.versions.node) >= rankOf(LEAST_NODE);

export const NODE_ADVICE = `Focus Studio needs Node ${LEAST_NODE} or later, and this is ${process.versions.node}. Install a current one from nodejs.org.`;

/** Installs beside the cached place, and links last, so that an interrupted or a simultaneous run spoils nothing. */
async function installNode() {
  const { installFromConda } = await import('./conda.js');
  const prefix = `${cachedNodePrefix}-${process.pid}-${Date.now()}`;
  const why = `Node ${process.versions.node} is too old for Focus Studio: installing Node 24 into ${cacheFolder}`;
  if (!installFromConda(prefix, 'nodejs=24', why)) return;
  if (fs.existsSync(cachedNode)) return fs.rmSync(prefix, { recursive: true });
  fs.rmSync(cachedNodePrefix, { recursive: true, force: true });
  fs.symlinkSync(prefix, cachedNodePrefix, 'junction');
}

/** The path of a Node that is new enough, installed from conda-forge if need be; null if there is no way to one. */
export async function findNode() {
  if (isNodeNewEnough()) return process.execPath;
  if (!fs.existsSync(cachedNode)) await installNode();
  return fs.existsSync(cachedNode) ? cachedNode : null;
}
