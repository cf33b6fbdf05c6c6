import { FocusError, type StopCause } from '../../../shared/errors.ts';
import type { Forum, SkippedLinks } from '../../../shared/forum.ts';
import type { Evidence } from '../../../shared/learning.ts';
import type { Recipe } from '../../../shared/recipe.ts';
import { removeForumCodings } from './code-upkeep.ts';
import { columnOf, selectList } from './columns.ts';
import { removeForumFiles } from './files.ts';
import type { Project } from './project.ts';
import { purgeIndex, unindexPosts } from './search-index.ts';

const FIELDS =
  'id name startUrl entryUrl site recipe evidence strategy scope settings state message notes robotsOverriddenAt';
const JSON_FIELDS = ['recipe', 'evidence', 'scope', 'settings', 'notes'] as const;

const SELECT = `SELECT ${selectList([...FIELDS.split(' '), 'stopCause', 'stopUrl'])},
  (SELECT max(finished_at) FROM runs WHERE forum_id = forums.id) AS finishedAt FROM forums`;

type ForumRow = Record<string, unknown> & { stopCause: StopCause | null; stopUrl: string };

function toForum({ stopCause, stopUrl, ...row }: ForumRow): Forum {
  for (const field of JSON_FIELDS) row[field] = JSON.parse(String(row[field]));
  return { ...row, stop: stopCause && { cause: stopCause, url: stopUrl } } as Forum;
}

export const listForums = (project: Project): Forum[] =>
  project.sql<ForumRow>(`${SELECT} ORDER BY id`).all().map(toForum);

export type ForumAddress = Pick<Forum, 'id' | 'startUrl' | 'entryUrl' | 'site'>;

/** Without their recipes, of which a project of many forums has too many to hold. */
export const forumAddresses = (project: Project, afterId = 0): ForumAddress[] =>
  project
    .sql<ForumAddress>(
      'SELECT id, start_url AS startUrl, entry_url AS entryUrl, site FROM forums WHERE id > ? ORDER BY id',
    )
    .all(afterId);

export function getForum(project: Project, id: number): Forum {
  const row = project.sql<ForumRow>(`${SELECT} WHERE id = ?`).get(id);
  if (!row) throw new FocusError(`The project has no forum ${id}.`);
  return toForum(row);
}

export function insertForum(project: Project, startUrl: string): Forum {
  const { lastInsertRowid } = project
    .sql('INSERT INTO forums (name, start_url, created_at) VALUES (?, ?, ?)')
    .run(new URL(startUrl).host, startUrl, new Date().toISOString());
  return getForum(project, Number(lastInsertRowid));
}

export function updateForum(project: Project, id: number, changes: Partial<Omit<Forum, 'id' | 'finishedAt'>>): void {
  const { stop, ...fields } = changes;
  const values: Record<string, unknown> =
    stop === undefined ? {} : { stop_cause: stop?.cause ?? null, stop_url: stop?.url ?? null };
  for (const [field, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    values[columnOf(field)] = typeof value === 'object' && value ? JSON.stringify(value) : value;
  }
  const assignments = Object.keys(values).map((column) => `${column} = @${column}`);
  if (assignments.length === 0) return;
  project.transaction(() =>
    project.sql(`UPDATE forums SET ${assignments.join(', ')} WHERE id = @id`).run({ ...values, id }),
  );
}

/** Does nothing for a forum that was never learned. An undefined value removes its key. */
export function amendEvidence(project: Project, id: number, changes: Partial<Evidence>): void {
  const { evidence } = getForum(project, id);
  if (evidence) updateForum(project, id, { evidence: { ...evidence, ...changes } });
}

/** `planned_by` is the recipe that the queue was planned by, and `read_by` the one that the posts were read by. */
export type RecipeUse = 'planned_by' | 'read_by';

/** Null if the present recipe does that job in the same way. */
export const formerRecipe = (project: Project, id: number, use: RecipeUse): Recipe | null =>
  JSON.parse(project.sql<string | null>(`SELECT ${use} FROM forums WHERE id = ?`).pluck().get(id) ?? 'null');

export function setFormerRecipe(project: Project, id: number, use: RecipeUse, recipe: Recipe | null): void {
  project.sql(`UPDATE forums SET ${use} = ? WHERE id = ?`).run(recipe && JSON.stringify(recipe), id);
}

/** The tally of links that never entered the frontier, by reason. */
export function loadSkippedLinks(project: Project, id: number): Record<string, SkippedLinks> {
  return JSON.parse(project.sql<string>('SELECT skipped_links FROM forums WHERE id = ?').pluck().get(id) ?? '{}');
}

export function saveSkippedLinks(project: Project, id: number, tally: Record<string, SkippedLinks>): void {
  project.sql('UPDATE forums SET skipped_links = ? WHERE id = ?').run(JSON.stringify(tally), id);
}

/** Whether the forum is to be crawled as soon as it is learned. */
export const isCrawlDue = (project: Project, id: number): boolean =>
  !!project.sql('SELECT 1 FROM forums WHERE id = ? AND is_crawl_due').get(id);

/** Writes only a change, so that a crawl can be paused on a full disk. */
export function setCrawlDue(project: Project, id: number, isDue: boolean): void {
  if (isCrawlDue(project, id) === isDue) return;
  project.transaction(() => project.sql('UPDATE forums SET is_crawl_due = ? WHERE id = ?').run(Number(isDue), id));
}

const FORUM_TABLES = [
  'thread_posts',
  'threads',
  'members',
  'boards',
  'listings',
  'landings',
  'messages',
  'frontier',
  'pages',
  'page_dictionaries',
  'runs',
  'revisions',
  'earlier_pages',
  'earlier_places',
  'held_pages',
  'moved_ids',
  'erased_marks',
  'captures',
];

/** Erases a forum with its rows, pages, files and index entries. The freed space is overwritten, so nothing can be recovered. */
export function removeForum(project: Project, id: number): void {
  project.db.pragma('secure_delete = ON');
  try {
    project.transaction(() => {
      unindexPosts(project, project.sql<number>('SELECT id FROM thread_posts WHERE forum_id = ?').pluck().all(id));
      project.sql('DELETE FROM replies WHERE post_id IN (SELECT id FROM thread_posts WHERE forum_id = ?)').run(id);
      project.sql('DELETE FROM outside_quotes WHERE thread_id IN (SELECT id FROM threads WHERE forum_id = ?)').run(id);
      removeForumFiles(project, id);
      removeForumCodings(project, id);
      for (const table of FORUM_TABLES) project.sql(`DELETE FROM ${table} WHERE forum_id = ?`).run(id);
      project.sql('DELETE FROM forums WHERE id = ?').run(id);
      purgeIndex(project);
    });
  } finally {
    project.db.pragma('secure_delete = OFF');
  }
}
