import fs from 'node:fs';
import Database from 'better-sqlite3';
import { FocusError } from '../../../shared/errors.ts';
import { isBusy } from './file-errors.ts';

const inodeOf = (file: string): bigint | undefined => fs.statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;

function release(lock: Database.Database, file: string): void {
  // Windows removes no file that anyone has open, which is as safe as removing it under the lock.
  if (process.platform === 'win32') lock.close();
  try {
    fs.rmSync(file);
  } catch {
    // The next writer has it, or the user has removed it.
  }
  lock.close();
}

/**
 * WAL would admit a second writer, so an open transaction on a side file keeps it out.
 * The system drops that lock when the process dies. Returns the function that releases it.
 */
export function lockForWriting(projectFile: string): () => void {
  const file = `${projectFile}-lock`;
  const before = inodeOf(file);
  const lock = new Database(file, { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (!isBusy(error)) throw error;
    throw new FocusError(
      `The project ${projectFile} is in use: another crawl or the studio is writing to it. Reading and exporting still work.`,
    );
  }
  // The last writer removes the file as it leaves, so the lock holds only on one that was there before and after.
  if (before !== undefined && before === inodeOf(file)) return () => release(lock, file);
  lock.close();
  return lockForWriting(projectFile);
}
