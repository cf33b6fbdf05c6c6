import { FocusError } from '../../../shared/errors.ts';
import { countOf } from '../../../shared/format.ts';
import type { Search } from '../../../shared/search.ts';
import type { ModelSettings, Rating } from '../../../shared/sentiment.ts';
import type { Opinion } from '../text/model/opinions.ts';
import type { Project } from './project.ts';
import { scoreSource } from './score-source.ts';
import { filterFor } from './search-filter.ts';

export function saveModelSettings(project: Project, { isOn, jargon, scoredBy }: ModelSettings): void {
  project
    .sql('UPDATE model_settings SET (is_on, jargon, scored_by) = (?, ?, ?)')
    .run(Number(isOn), JSON.stringify(jargon), scoredBy);
}

/** The posts of a search that the model has yet to score for it, the newest first. */
export function unscoredIds(project: Project, search: Search): number[] {
  const { source, where, parameters } = filterFor(project, { ...search, mood: undefined, byModel: true });
  return project
    .sql<number>(
      `SELECT id FROM ${source} WHERE ${where}
       AND NOT EXISTS (SELECT 1 FROM model_scores WHERE post_id = post.id AND subject = @subject)
       ORDER BY posted_at DESC`,
    )
    .pluck()
    .all(parameters);
}

/** For an answer that would look whole, and be short of the posts that are still to be scored. */
export function checkScored(project: Project, search: Search): void {
  const waiting = scoreSource(project, search).subject === null ? 0 : unscoredIds(project, search).length;
  if (waiting > 0)
    throw new FocusError(
      `The language model has yet to score ${countOf(waiting, 'post')} for this search.`,
      'not-scored',
    );
}

/** Does nothing if the post has gone or changed since its text was read. */
export function saveScore(project: Project, row: Opinion & { id: number; text: string; subject: string }): void {
  project
    .sql(
      `INSERT OR REPLACE INTO model_scores
       SELECT id, @subject, @score, @sentence FROM thread_posts WHERE id = @id AND text = @text`,
    )
    .run(row);
}

export const storedScore = (project: Project, postId: number, subject: string): Opinion | undefined =>
  project
    .sql<Opinion>('SELECT score, sentence FROM model_scores WHERE post_id = ? AND subject = ?')
    .get(postId, subject);

/** For every subject. */
export function forgetScores(project: Project, search: Search): void {
  const { source, where, parameters } = filterFor(project, search);
  project.sql(`DELETE FROM model_scores WHERE post_id IN (SELECT id FROM ${source} WHERE ${where})`).run(parameters);
}

export const ratingsOf = (project: Project, sample: string): Map<number, Rating> =>
  new Map(
    project.sql<[number, Rating]>('SELECT post_id, rating FROM score_ratings WHERE sample = ?').raw().all(sample),
  );

export function saveRating(project: Project, sample: string, postId: number, rating: Rating): void {
  project
    .sql('INSERT OR REPLACE INTO score_ratings SELECT id, ?, ? FROM thread_posts WHERE id = ?')
    .run(sample, rating, postId);
}
