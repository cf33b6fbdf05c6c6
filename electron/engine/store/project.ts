import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Database from 'better-sqlite3';
import { codeOf, FocusError, messageOf } from '../../../shared/errors.ts';
import { fileProblem } from '../text-file.ts';
import { migrate, PROJECT_VERSION } from './migrations.ts';
import type { Matches } from './search-filter.ts';
import { lockForWriting } from './writer-lock.ts';

/** "FoCS" */
const APPLICATION_ID = 0x466f4353;
/** 32 MB of log. Each checkpoint waits for the disk, and the default has one every few hundred pages. */
const CHECKPOINT_BLOCKS = 8000;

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
      throw isDiskError(error) ? explain(error, this.file) : error;
    }
  }

  /** Checkpoints, so that the one file is the whole project. */
  close(): void {
    if (!this.db.open) return;
    try {
      if (!this.db.readonly) this.db.pragma('wal_checkpoint(TRUNCATE)');
    } catch (error) {
      // On a full disk the log stays beside the file, and the next opening reads it.
      if (!isDiskError(error)) throw error;
    } finally {
      this.db.close();
      this.#release?.();
    }
  }
}

const isDiskError = (error: unknown): boolean => /^SQLITE_(FULL|IOERR)/.test(codeOf(error));

function explain(error: unknown, file: string): FocusError {
  if (error instanceof FocusError) return error;
  if (codeOf(error) === 'SQLITE_NOTADB') return notAProject(file);
  if (codeOf(error).startsWith('SQLITE_CORRUPT')) return new FocusError(`The project ${file} is damaged or cut short.`);
  if (isDiskError(error)) {
    return new FocusError(
      `Cannot write to ${file}: the disk is full or failing (${messageOf(error)}). Nothing stored is lost: free some space and resume.`,
    );
  }
  return new FocusError(`Cannot open the project ${file}: ${fileProblem(error)}.`);
}

const notAProject = (file: string): FocusError => new FocusError(`${file} is not a Focus Studio project.`);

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

function prepareForWriting(db: Database.Database, version: number): void {
  db.pragma('journal_mode = WAL');
  // With WAL this survives a killed process whole, and a power cut with at most the last pages to fetch again.
  db.pragma('synchronous = NORMAL');
  db.pragma(`wal_autocheckpoint = ${CHECKPOINT_BLOCKS}`);
  if (version === PROJECT_VERSION) return;
  db.transaction(() => {
    migrate(db, version);
    db.pragma(`application_id = ${APPLICATION_ID}`);
  })();
}

/** False if the file cannot be written now: it is read-only, or another program is writing to it. */
function migrateInPlace(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.W_OK);
    open(file, 'write').close();
    return true;
  } catch {
    return false;
  }
}

/** Reads an older file through a migrated copy, which goes when it is closed. */
function openCopy(file: string, original: Database.Database): Project {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'focus-'));
  const remove = (): void => fs.rmSync(folder, { recursive: true, force: true });
  try {
    const copy = path.join(folder, 'copy.focus');
    original.prepare('VACUUM INTO ?').run(copy);
    original.close();
    open(copy, 'write').close();
    return new Project(file, new Database(copy, { readonly: true }), remove);
  } catch (error) {
    remove();
    throw error;
  }
}

function open(file: string, mode: OpenMode): Project {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new FocusError(`${file} is a folder, not a project file.`);
  if (!existing && mode !== 'create') throw new FocusError(`There is no project at ${file}.`);
  if (!existing) fs.accessSync(path.dirname(file), fs.constants.W_OK);

  const db = new Database(file, { readonly: mode === 'read' });
  let unlock: (() => void) | undefined;
  try {
    const version = versionOf(db, file);
    if (version === 0 && mode !== 'create') throw notAProject(file);
    if (mode === 'read') {
      if (version < PROJECT_VERSION && !migrateInPlace(file)) return openCopy(file, db);
    } else {
      unlock = lockForWriting(fs.realpathSync(file));
      prepareForWriting(db, versionOf(db, file));
    }
    return new Project(file, db, unlock);
  } catch (error) {
    db.close();
    unlock?.();
    throw error;
  }
}

/** Opens a project, migrating an older one. A file that is no project, or a newer one, is refused untouched. */
export function openProject(file: string, mode: OpenMode): Project {
  try {
    return open(path.resolve(file), mode);
  } catch (error) {
    throw explain(error, file);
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
  } finally {
    project.close();
  }
}
