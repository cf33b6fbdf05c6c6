import Database from 'better-sqlite3';
import { FocusError } from '../../../shared/errors.ts';

/**
 * WAL would admit a second writer, so an open transaction on a side file keeps it out.
 * The system drops that lock when the process dies. Returns the function that releases it.
 */
export function lockForWriting(projectFile: string): () => void {
  // The empty side file stays: removing it would let two processes lock two different files.
  const lock = new Database(`${projectFile}-lock`, { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new FocusError(
      `The project ${projectFile} is in use: another crawl or the studio is writing to it. Reading and exporting still work.`,
    );
  }
  return () => lock.close();
}
