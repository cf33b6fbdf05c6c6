import type Database from 'better-sqlite3';
import { isDiskError } from './file-errors.ts';
import { emptyLog, markOpen } from './write-ahead-log.ts';

/** Belongs in the transaction that erases, so that a process that is killed leaves the rest to the next. */
export const markErasing = (db: Database.Database): void => void db.exec('UPDATE file_state SET holds_erased = 1');

export const holdsErasedText = (db: Database.Database): boolean =>
  !!db.prepare('SELECT 1 FROM file_state WHERE holds_erased').get();

/**
 * Rewrites the file and empties its log, which both hold old copies of erased rows.
 * Returns what is in the way, or null once the text is gone.
 */
export function purgeErasedText(db: Database.Database): 'reader' | 'disk' | null {
  try {
    // Trying the log first saves a rewriting that a reader would make useless.
    const isPurged = emptyLog(db) && emptyLog(db.exec('VACUUM'));
    if (isPurged) db.exec('UPDATE file_state SET holds_erased = 0');
    markOpen(db);
    return isPurged ? null : 'reader';
  } catch (error) {
    if (isDiskError(error)) return 'disk';
    throw error;
  }
}
