import Database from 'better-sqlite3';
import type { Project } from './project.ts';
import { endLog } from './write-ahead-log.ts';

/** Writes a closed copy of a project, a little at a time, so that its crawl goes on meanwhile. */
export async function writeSnapshot(project: Project, file: string): Promise<void> {
  await project.db.backup(file);
  const copy = new Database(file);
  try {
    endLog(copy);
  } finally {
    copy.close();
  }
}
