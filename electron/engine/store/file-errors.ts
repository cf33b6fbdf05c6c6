import type Database from 'better-sqlite3';
import { codeOf, FocusError, messageOf } from '../../../shared/errors.ts';
import { fileProblem } from '../text-file.ts';

const RESCUE =
  'Keep it as it is, and go back to a backup. If it is a copy, copy it again once nothing has the original open. Failing both, the sqlite3 program\'s ".recover" saves what can still be read.';

export const isDiskError = (error: unknown): boolean => /^SQLITE_(FULL|IOERR)/.test(codeOf(error));
export const isBusy = (error: unknown): boolean => codeOf(error).startsWith('SQLITE_BUSY');

export const notAProject = (file: string): FocusError => new FocusError(`${file} is not a Focus Studio project.`);

const damaged = (file: string): FocusError => new FocusError(`The project ${file} is damaged or cut short. ${RESCUE}`);

/** Reads a whole file, so that its damage is not taken for that of another which it is used with. */
export function checkWhole(db: Database.Database, file: string): void {
  try {
    if (db.pragma('quick_check(1)', { simple: true }) !== 'ok') throw damaged(file);
  } catch (error) {
    throw explainDamage(error, file);
  }
}

/** Damage can show in any query, long after opening. Other errors come back as they are. */
export const explainDamage = (error: unknown, file: string): unknown =>
  /^(SQLITE_CORRUPT|ZSTD_error)/.test(codeOf(error)) ? damaged(file) : error;

export const explainWriting = (error: unknown, file: string): unknown =>
  isDiskError(error)
    ? new FocusError(
        `Cannot write to ${file}: the disk is full or failing (${messageOf(error)}). Nothing stored is lost: free some space and resume.`,
      )
    : explainDamage(error, file);

export function explainOpening(error: unknown, file: string): FocusError {
  const explained = explainWriting(error, file);
  if (explained instanceof FocusError) return explained;
  if (codeOf(error) === 'SQLITE_NOTADB')
    return new FocusError(
      `${file} is not a Focus Studio project, or its start is damaged. If it was one, go back to a backup.`,
    );
  return new FocusError(`Cannot open the project ${file}: ${fileProblem(error)}.`);
}

export const missingLog = (file: string): string =>
  `${file} was copied or moved while it was open, without the -wal file that lay beside it, so its latest work may be missing. ` +
  'Put that file beside it before anything writes to it, or copy the project again once it is closed. Failing both, a crawl fetches what it lacks.';
