import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { lockForWriting } from '../store/writer-lock.ts';

const PREFIX = 'focus-worker-';
const OWNER = 'owner';

const remove = (folder: string): void => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

/** A killed worker's copies may be large. Its lock went with its process. */
function clearAbandoned(): void {
  for (const name of fs.readdirSync(os.tmpdir()).filter((one) => one.startsWith(PREFIX))) {
    const folder = path.join(os.tmpdir(), name);
    try {
      // A worker that is only starting has no copy yet, and may not have its lock either.
      if (fs.readdirSync(folder).every((entry) => entry.startsWith(OWNER))) continue;
      lockForWriting(path.join(folder, OWNER))();
      remove(folder);
    } catch {
      // Its worker lives, or is another user's.
    }
  }
}

/** Gives `work` a folder on this machine for the copies that it crawls in. */
export async function withLocalFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  clearAbandoned();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), PREFIX));
  const unlock = lockForWriting(path.join(folder, OWNER));
  try {
    return await work(folder);
  } finally {
    unlock();
    remove(folder);
  }
}
