// Where the stand-in runtimes are cached, and which Node is new enough. The `focus` launcher uses this too.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Needed for zstd in node:zlib, and by better-sqlite3, which crashes older versions outright. */
export const LEAST_NODE = '22.19';

const cacheHome = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || path.join(os.homedir(), '.cache');
export const cacheFolder = path.join(cacheHome, 'focus-studio');
export const cachedNodePrefix = path.join(cacheFolder, 'node');
export const cachedNode = path.join(cachedNodePrefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');

function rankOf(version) {
  const [major, minor] = version.split('.').map(Number);
  return major * 1000 + minor;
}

export const isNodeNewEnough = () => rankOf(process.versions.node) >= rankOf(LEAST_NODE);

export const NODE_ADVICE = `Focus Studio needs Node ${LEAST_NODE} or later, and this is ${process.versions.node}. Install a current one from nodejs.org.`;

/** The path of a Node that is new enough, installed from conda-forge if need be; null if there is no way to one. */
export async function findNode() {
  if (isNodeNewEnough()) return process.execPath;
  if (fs.existsSync(cachedNode)) return cachedNode;
  const { installFromConda } = await import('./conda.js');
  const why = `Node ${process.versions.node} is too old for Focus Studio: installing Node 24 into ${cachedNodePrefix}`;
  return installFromConda(cachedNodePrefix, 'nodejs=24', why) ? cachedNode : null;
}
