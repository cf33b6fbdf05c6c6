import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

function findPackageRoot(folder: string): string {
  const isRoot = fs.existsSync(path.join(folder, 'package.json')) || path.dirname(folder) === folder;
  return isRoot ? folder : findPackageRoot(path.dirname(folder));
}

/** The same from the source, from the bundle and from inside the packaged app. */
export const packageRoot: string = findPackageRoot(path.dirname(fileURLToPath(import.meta.url)));

export const resourcePath = (...parts: string[]): string => path.join(packageRoot, 'resources', ...parts);

/** The file of `NAME.worker.ts`, which lies beside the calling module both in the source and in the bundle. */
export const workerFile = (callerUrl: string, name: string): URL =>
  new URL(`./${name}.worker${path.extname(callerUrl)}`, callerUrl);

/** `scripts/setup/runtimes.js`, which must load on an old Node, names the same folder. */
export const cachePath = (name: string): string =>
  path.join(
    process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || path.join(os.homedir(), '.cache'),
    'focus-studio',
    name,
  );
