import { type ChangeKind, REVISED_FIELDS, type Revision } from '../../../shared/ledger.ts';
import { POST_FIELDS } from '../../../shared/post-fields.ts';
import { columnOf, fromColumn, selectList } from './columns.ts';
import type { Project } from './project.ts';

/** What a revision copies from its post, and an undo copies back. */
export const REVISED_COLUMNS = `${REVISED_FIELDS.map(columnOf)}, member_id, time_is_relative, language, sentiment, edited_at, cited`;

export interface StoredRevision extends Revision {
  earlierPageId: number | null;
}

/** Keeps a post as it is now, before it is changed. */
export function addRevision(
  project: Project,
  revision: { postId: number; runId: number; change: ChangeKind; replacedAt: string; earlierPageId: number | null },
): void {
  project
    .sql(
      `INSERT INTO revisions (forum_id, post_id, run_id, change, replaced_at, earlier_page_id, ${REVISED_COLUMNS})
       SELECT forum_id, id, @runId, @change, @replacedAt, @earlierPageId, ${REVISED_COLUMNS} FROM thread_posts WHERE id = @postId`,
    )
    .run(revision);
}

const SELECT = `SELECT ${selectList([...REVISED_FIELDS, 'change', 'replacedAt', 'earlierPageId'])} FROM revisions`;

/** The oldest first. */
export function revisionsOf(project: Project, postId: number): StoredRevision[] {
  const rows = project.sql<StoredRevision>(`${SELECT} WHERE post_id = ? ORDER BY id`).all(postId);
  return rows.map((row) => ({
    ...row,
    ...Object.fromEntries(REVISED_FIELDS.map((name) => [name, fromColumn(row[name], POST_FIELDS[name])])),
  }));
}

export const revisionCount = (project: Project, postId: number): number =>
  project.sql<number>('SELECT count(*) FROM revisions WHERE post_id = ?').pluck().get(postId) as number;

export const earlierPageOf = (project: Project, postId: number): number | null =>
  project.sql<number | null>('SELECT earlier_page_id FROM thread_posts WHERE id = ?').pluck().get(postId) ?? null;

/** Notes where some posts stand, and whether they are gone, before the run that `@runId` names first changes that. */
export function notePlaces(project: Project, where: string, values: { runId: number; [name: string]: unknown }): void {
  project
    .sql(
      `INSERT OR IGNORE INTO earlier_places
       SELECT @runId, id, forum_id, (SELECT uid FROM threads WHERE id = thread_id), key, page_id, earlier_page_id, page_order, position, gone_at, url
       FROM thread_posts WHERE run_id < @runId AND ${where}`,
    )
    .run(values);
}

export const notePlace = (project: Project, id: number, runId: number): void =>
  notePlaces(project, 'id = @id', { id, runId });
