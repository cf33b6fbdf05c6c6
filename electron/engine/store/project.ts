import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Database from 'better-sqlite3';
import { codeOf, FocusError } from '../../../shared/errors.ts';
import { fileProblem } from '../text-file.ts';
import { holdsErasedText, purgeErasedText } from './erased-text.ts';
import { explainDamage, explainOpening, explainWriting, missingLog, notAProject } from './file-errors.ts';
import { warnOfFile } from './file-warnings.ts';
import { migrate, PROJECT_VERSION } from './migrations.ts';
import type { Matches } from './search-filter.ts';
import { beginLog, endLeftLog, endLog, lacksItsLog, markOpen } from './write-ahead-log.ts';
import { lockForWriting } from './writer-lock.ts';

/** "FoCS" */
const APPLICATION_ID = 0x466f4353;

/** The endings of the files that hold a project: itself, and its log. */
const PARTS = ['', '-wal'];

/** `create` makes the file if it is missing. `read` takes no lock, and works during a crawl. */
export type OpenMode = 'create' | 'write' | 'read';

/** One open project file. The modules beside this one hold its SQL. */
export class Project {
  readonly file: string;
  readonly db: Database.Database;
  /** What the latest search found, for its later pages. */
  lastMatches: Matches | undefined;
  /** The web pages that its crawls are fetching now, so that no two fetch the same. */
  readonly claims = { keys: new Set<string>(), events: new EventEmitter().setMaxListeners(0) };
  readonly #statements = new Map<string, Database.Statement>();
  readonly #release: (() => void) | undefined;
  readonly #transaction: (work: () => unknown) => unknown;

  constructor(file: string, db: Database.Database, release?: () => void) {
    this.file = file;
    this.db = db;
    this.#release = release;
    this.#transaction = db.transaction((work: () => unknown) => work());
  }

  /** A prepared statement, kept for the next call with the same text. */
  sql<Row = unknown>(text: string): Database.Statement<unknown[], Row> {
    let statement = this.#statements.get(text);
    if (!statement) {
      statement = this.db.prepare(text);
      this.#statements.set(text, statement);
    }
    return statement as Database.Statement<unknown[], Row>;
  }

  transaction<Result>(work: () => Result): Result {
    try {
      return this.#transaction(work) as Result;
    } catch (error) {
      throw explainWriting(error, this.file);
    }
  }

  /** Leaves the whole project in its one file. */
  close(): void {
    if (!this.db.open) return;
    try {
      if (this.db.readonly) return;
      // A reader that is in the way of erasing is not waited for again.
      if (holdsErasedText(this.db)) purgeErasedText(this.db.exec('PRAGMA busy_timeout = 0'));
      endLog(this.db);
    } catch (error) {
      throw explainWriting(error, this.file);
    } finally {
      this.db.close();
      this.#release?.();
    }
  }
}

/** The file's format version; 0 for a file with nothing in it. */
function versionOf(db: Database.Database, file: string): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  const applicationId = db.pragma('application_id', { simple: true });
  const isBlank = applicationId === 0 && version === 0 && !db.prepare('SELECT 1 FROM sqlite_schema').get();
  if (!isBlank && applicationId !== APPLICATION_ID) throw notAProject(file);
  if (version > PROJECT_VERSION) {
    throw new FocusError(
      `${file} was made by a newer version of Focus Studio (format ${version}; this one reads up to ${PROJECT_VERSION}). Please upgrade.`,
    );
  }
  return version;
}

function warnOfMissingLog(db: Database.Database, version: number, file: string): void {
  if (version === PROJECT_VERSION && lacksItsLog(db)) warnOfFile(missingLog(file));
}

/** `name` is what messages call a file that is a copy of the user's. */
function openForWriting(file: string, mayCreate: boolean, name = file): Project {
  const db = new Database(file);
  let unlock: (() => void) | undefined;
  try {
    if (versionOf(db, name) === 0 && !mayCreate) throw notAProject(name);
    unlock = lockForWriting(fs.realpathSync(file));
    // Whoever held the lock may have migrated it meanwhile.
    const version = versionOf(db, file);
    warnOfMissingLog(db, version, name);
    beginLog(db);
    if (version < PROJECT_VERSION) {
      db.transaction(() => {
        migrate(db, version);
        db.pragma(`application_id = ${APPLICATION_ID}`);
      })();
    }
    markOpen(db);
    return new Project(file, db, unlock);
  } catch (error) {
    db.close();
    unlock?.();
    throw error;
  }
}

/** Why the file, or the side files beside it, cannot be written; null if they can. */
function writeProblem(file: string): unknown {
  const places = fs.existsSync(file) ? [file, path.dirname(fs.realpathSync(file))] : [path.dirname(file)];
  try {
    for (const place of places) fs.accessSync(place, fs.constants.W_OK);
    return null;
  } catch (error) {
    return error;
  }
}

function migrateInPlace(file: string): void {
  try {
    if (!writeProblem(file)) openForWriting(file, false).close();
  } catch {
    // Another program is writing to it, or the disk is full. A copy may still do.
  }
}

/** Reads a file through a copy that is brought up to date, and that goes when it is closed. */
function openCopy(file: string, copyTo: (copy: string) => void): Project {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-'));
  const remove = (): void => fs.rmSync(folder, { recursive: true, force: true });
  try {
    const copy = path.join(folder, 'copy.focus');
    copyTo(copy);
    openForWriting(copy, false, file).close();
    return new Project(file, new Database(copy, { readonly: true }), remove);
  } catch (error) {
    remove();
    throw error;
  }
}

function copyWithLog(file: string, copy: string): void {
  for (const ending of PARTS.filter((one) => fs.existsSync(file + one))) {
    fs.copyFileSync(file + ending, copy + ending);
    fs.chmodSync(copy + ending, 0o600);
  }
}

function openForReading(file: string, mayMigrate = true): Project {
  const db = new Database(file, { readonly: true });
  try {
    const version = versionOf(db, file);
    if (version === 0) throw notAProject(file);
    if (version === PROJECT_VERSION) {
      warnOfMissingLog(db, version, file);
      return new Project(file, db, () => endLeftLog(file));
    }
    if (!mayMigrate) {
      const project = openCopy(file, (copy) => db.prepare('VACUUM INTO ?').run(copy));
      db.close();
      return project;
    }
  } catch (error) {
    db.close();
    // A file that was left with a log, as all of format 1 were, needs a side file that a read-only folder refuses.
    if (!/^SQLITE_(READONLY|CANTOPEN)/.test(codeOf(error)) || !writeProblem(file)) throw error;
    return openCopy(file, (copy) => copyWithLog(fs.realpathSync(file), copy));
  }
  db.close();
  migrateInPlace(file);
  return openForReading(file, false);
}

function open(file: string, mode: OpenMode): Project {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new FocusError(`${file} is a folder, not a project file.`);
  if (!existing && mode !== 'create') throw new FocusError(`There is no project at ${file}.`);
  if (mode === 'read') return openForReading(file);
  const problem = writeProblem(file);
  if (problem && existing)
    throw new FocusError(
      `Cannot write to ${file}: ${fileProblem(problem)}. It can still be searched and exported; to change it, copy it elsewhere.`,
    );
  if (problem) throw problem;
  return openForWriting(file, mode === 'create');
}

/** Opens a project, migrating an older one. A file that is no project, or a newer one, is refused untouched. */
export function openProject(file: string, mode: OpenMode): Project {
  try {
    return open(path.resolve(file), mode);
  } catch (error) {
    throw explainOpening(error, file);
  }
}

/** Copies a project with its log to `copy`, and opens that for writing. SQLite never touches the original. */
export async function openWorkingCopy(file: string, copy: string): Promise<Project> {
  try {
    const original = fs.realpathSync(file);
    const stamps = (): (fs.BigIntStats | undefined)[] =>
      PARTS.map((ending) => fs.statSync(original + ending, { bigint: true, throwIfNoEntry: false }));
    const before = stamps();
    for (const ending of PARTS.filter((_, at) => before[at])) {
      await fs.promises.copyFile(original + ending, copy + ending);
      fs.chmodSync(copy + ending, 0o600);
    }
    // A file that another has taken the place of was copied whole, as the one or the other.
    const hasChanged = (now: fs.BigIntStats | undefined, at: number): boolean =>
      now?.mtimeNs !== before[at]?.mtimeNs && (at > 0 || now?.ino === before[at]?.ino);
    if (stamps().some(hasChanged))
      throw new FocusError(`${file} is being written to. Let that end, or pause it, and try again.`);
    return openForWriting(copy, false, file);
  } catch (error) {
    throw explainOpening(error, file);
  }
}

/** Opens a project for the length of `work`. */
export async function withProject<Result>(
  file: string,
  mode: OpenMode,
  work: (project: Project) => Result | Promise<Result>,
): Promise<Result> {
  const project = openProject(file, mode);
  try {
    return await work(project);
  } catch (error) {
    throw explainDamage(error, file);
  } finally {
    project.close();
  }
}
