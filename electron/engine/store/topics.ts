import { FocusError } from '../../../shared/errors.ts';
import { RELEVANT_FROM, type Topic, type TopicDraft } from '../../../shared/topics.ts';
import type { Project } from './project.ts';
import { removeUnusedWebPages } from './web-pages.ts';

export function listTopics(project: Project): Topic[] {
  return project
    .sql<{ id: number; name: string; words: string; seeds: string }>(
      'SELECT id, name, words, seeds FROM topics ORDER BY id',
    )
    .all()
    .map((row) => ({ ...row, words: JSON.parse(row.words), seeds: JSON.parse(row.seeds) }));
}

export function getTopic(project: Project, id: number): Topic {
  const topic = listTopics(project).find((candidate) => candidate.id === id);
  if (!topic) throw new FocusError('That topic is no longer in the project.');
  return topic;
}

export const topicIdNamed = (project: Project, name: string): number | undefined =>
  project.sql<number>('SELECT id FROM topics WHERE name = ?').pluck().get(name);

/** Changes the topic with this id, or adds one. */
export function saveTopic(project: Project, draft: TopicDraft, id?: number): Topic {
  const namesake = topicIdNamed(project, draft.name);
  if (namesake !== undefined && namesake !== id) throw new FocusError(`There is already a topic called ${draft.name}.`);
  const savedId = project
    .sql<number>('INSERT OR REPLACE INTO topics (id, name, words, seeds) VALUES (?, ?, ?, ?) RETURNING id')
    .pluck()
    .get(id ?? null, draft.name, JSON.stringify(draft.words), JSON.stringify(draft.seeds)) as number;
  return { ...draft, id: savedId };
}

/** Removes a topic with all that was found for it alone. */
export function removeTopic(project: Project, id: number): void {
  project.transaction(() => {
    for (const table of ['site_links', 'site_forms', 'site_forums']) {
      project.sql(`DELETE FROM ${table} WHERE site_id IN (SELECT id FROM sites WHERE topic_id = ?)`).run(id);
    }
    for (const table of ['sites', 'site_searches', 'topic_links', 'topic_pages', 'topic_work']) {
      project.sql(`DELETE FROM ${table} WHERE topic_id = ?`).run(id);
    }
    project.sql('DELETE FROM topics WHERE id = ?').run(id);
    removeUnusedWebPages(project);
  });
}

/** Keeps the user's mark, and that the page was once the topic's own. */
export function saveJudgement(project: Project, topicId: number, pageId: number, score: number, isOwn = false): void {
  project
    .sql(
      `INSERT INTO topic_pages (topic_id, page_id, score, is_own) VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET score = ifnull(mark, excluded.score), is_own = max(is_own, excluded.is_own)`,
    )
    .run(topicId, pageId, score, Number(isOwn));
}

export function saveMark(project: Project, topicId: number, pageId: number, mark: boolean | null): void {
  project
    .sql('UPDATE topic_pages SET mark = ? WHERE topic_id = ? AND page_id = ?')
    .run(mark === null ? null : Number(mark), topicId, pageId);
}

export function marksOf(project: Project, topicId: number): { id: number; key: string; mark: number }[] {
  return project
    .sql<{ id: number; key: string; mark: number }>(
      'SELECT id, key, mark FROM topic_pages JOIN web_pages ON id = page_id WHERE topic_id = ? AND mark IS NOT NULL',
    )
    .all(topicId);
}

/** The pages that topic crawls have fetched, oldest first. */
export const judgedPageIds = (project: Project): number[] =>
  project.sql<number>('SELECT DISTINCT page_id FROM topic_pages ORDER BY page_id').pluck().all();

export const hasJudged = (project: Project, topicId: number, key: string): boolean =>
  project
    .sql('SELECT 1 FROM web_pages JOIN topic_pages ON page_id = id WHERE key = ? AND topic_id = ?')
    .get(key, topicId) !== undefined;

/** How many of the topic's own pages have come since its last relevant one. */
export function missesInARow(project: Project, topicId: number): number {
  return project
    .sql<number>(
      `SELECT count(*) FROM topic_pages WHERE topic_id = @topicId AND is_own AND page_id > (
         SELECT ifnull(max(page_id), 0) FROM topic_pages WHERE topic_id = @topicId AND score >= ${RELEVANT_FROM})`,
    )
    .pluck()
    .get({ topicId }) as number;
}

/** The topic's most relevant pages. */
export const bestPageIds = (project: Project, topicId: number, limit: number): number[] =>
  project
    .sql<number>('SELECT page_id FROM topic_pages WHERE topic_id = ? AND score >= ? ORDER BY score DESC LIMIT ?')
    .pluck()
    .all(topicId, RELEVANT_FROM, limit);
