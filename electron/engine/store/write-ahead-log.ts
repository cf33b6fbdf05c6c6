// A project has a write-ahead log only while it is written to. At rest it has none, since SQLite cannot read a file
// that is marked as having one from a folder that it may not write to.
import fs from 'node:fs';
import Database from 'better-sqlite3';
import { FocusError } from '../../../shared/errors.ts';
import { isBusy, isDiskError } from './file-errors.ts';

/** 32 MB of log. Each checkpoint waits for the disk, and the default has one every few hundred pages. */
const CHECKPOINT_BLOCKS = 8000;

/**
 * Beginning or ending the log changes only a few bytes of the header. With a journal on disk for that, a kill could
 * leave one behind, and no read-only connection could open the file.
 */
const NO_LOG = 'journal_mode = MEMORY';

const hasLog = (db: Database.Database): boolean => db.pragma('journal_mode', { simple: true }) === 'wal';

/** Undefined if there is no log. SQLite keeps it beside the file that a link leads to. */
const logSize = (file: string): number | undefined =>
  fs.statSync(`${fs.realpathSync(file)}-wal`, { throwIfNoEntry: false })?.size;

export function beginLog(db: Database.Database): void {
  // On macOS, a plain fsync leaves the data in the drive's cache.
  db.pragma('fullfsync = ON');
  db.pragma('checkpoint_fullfsync = ON');
  try {
    if (!hasLog(db)) db.pragma(NO_LOG);
    db.pragma('journal_mode = WAL');
    // Where a disk allows no log, SQLite keeps the mode that it had, which is not safe to write in.
    if (!hasLog(db)) db.pragma('journal_mode = DELETE');
  } catch (error) {
    if (!isBusy(error)) throw error;
    throw new FocusError(
      `Another program is in the middle of reading ${db.name}, so nothing can be changed in it yet.`,
      'being-read',
    );
  }
  // With WAL this survives a killed process whole, and a power cut with at most the last pages to fetch again.
  db.pragma('synchronous = NORMAL');
  db.pragma(`wal_autocheckpoint = ${CHECKPOINT_BLOCKS}`);
}

/** Puts a mark in the main file, and leaves the log with something in it. The mark with no log then betrays a copy. */
export function markOpen(db: Database.Database): void {
  // It counts, since SQLite logs nothing for a value that stays the same.
  db.exec('UPDATE file_state SET is_open = is_open + 1');
  db.pragma('wal_checkpoint(PASSIVE)');
}

export function lacksItsLog(db: Database.Database): boolean {
  const isMarked = (): boolean => !!db.prepare('SELECT 1 FROM file_state WHERE is_open').get();
  // Asked twice, since a writer may close meanwhile.
  return isMarked() && hasLog(db) && !logSize(db.name) && isMarked();
}

/** Moves the log into the main file, and empties it. False if a reader still needs it. */
export function emptyLog(db: Database.Database): boolean {
  db.exec('UPDATE file_state SET is_open = 0');
  const [{ busy }] = db.pragma('wal_checkpoint(TRUNCATE)') as [{ busy: number }];
  return busy === 0;
}

/** Makes the project one file. While another connection is open, or the disk is full, the log stays for a later try. */
export function endLog(db: Database.Database): void {
  try {
    emptyLog(db);
    db.pragma('busy_timeout = 0');
    db.pragma(NO_LOG);
  } catch (error) {
    if (!isBusy(error) && !isDiskError(error)) throw error;
  }
}

/** For a reader that has outlasted the writer, and so kept it from ending the log. */
export function endLeftLog(file: string): void {
  let db: Database.Database | undefined;
  try {
    if (logSize(file) !== 0) return;
    db = new Database(file, { timeout: 0, fileMustExist: true });
    if (!lacksItsLog(db)) db.pragma(NO_LOG);
  } catch {
    // Someone else has it open, or it may not be written to. It is whole either way.
  } finally {
    db?.close();
  }
}
