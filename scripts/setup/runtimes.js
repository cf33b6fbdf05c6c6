// Where the stand-in runtimes are cached, and which Node is new enough. The `focus` launcher uses this too.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Needed for zstd in node:zlib, and by better-sqlite3, which crashes older versions outright. */
export const LEAST_NODE = '22.19';

const cacheHome = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || path.join(os.homedir(), '.cache');
export const cacheFolder = path.join(cacheHome, 'focus-studio');

function rankOf(version) {
  const [major, minor] = version.split('.').map(Number);
  return major * 1000 + minor;
}

export const isNodeNewEnough = () => rankOf(process.versions.node) >= rankOf(LEAST_NODE);

export const NODE_ADVICE = `Focus Studio needs Node ${LEAST_NODE} or later, and this is ${process.versions.node}. Install a current one from nodejs.org.`;

/** The path of the Node in the cache's folder `name`, installed from conda-forge if need be; null if that fails. */
async function cachedNode(name, version, why) {
  const home = path.join(cacheFolder, name);
  const node = path.join(home, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  if (fs.existsSync(node)) return node;
  // Installs beside the cached place, and links last, so that an interrupted or a simultaneous run spoils nothing.
  const { installFromConda } = await import('./conda.js');
  const prefix = `${home}-${process.pid}-${Date.now()}`;
  if (!installFromConda(prefix, `nodejs=${version}`, `${why}: installing Node ${version} into ${cacheFolder}`))
    return null;
  if (fs.existsSync(node)) {
    fs.rmSync(prefix, { recursive: true });
  } else {
    fs.rmSync(home, { recursive: true, force: true });
    fs.symlinkSync(prefix, home, 'junction');
  }
  return node;
}

/** The path of a Node that is new enough; null if there is no way to one. */
export async function findNode() {
  if (isNodeNewEnough()) return process.execPath;
  return cachedNode('node', '24', `Node ${process.versions.node} is too old for Focus Studio`);
}

/** The path of the oldest Node that the product supports; null if there is no way to it. */
export async function findOldestNode() {
  if (rankOf(process.versions.node) === rankOf(LEAST_NODE)) return process.execPath;
  return cachedNode(`node-${LEAST_NODE}`, LEAST_NODE, 'For the tests on the oldest Node');
}
