// What becomes of codings, samples and predictions when posts change.
import type { Project } from './project.ts';

const POST_TABLES = ['codings', 'sampled_posts'];
const PREDICTION_TABLES = ['predictions', 'post_vectors'];

export function forgetPredictions(project: Project, postId: number): void {
  for (const table of PREDICTION_TABLES) project.sql(`DELETE FROM ${table} WHERE post_id = ?`).run(postId);
}

/** For the posts that a run changed. */
export function forgetPredictionsOfRun(project: Project, runId: number): void {
  for (const table of PREDICTION_TABLES)
    project.sql(`DELETE FROM ${table} WHERE post_id IN (SELECT post_id FROM revisions WHERE run_id = ?)`).run(runId);
}

/**
 * Gives a post the codings and the places in samples that were recorded under an exported id. They outlast a post's
 * row, since what a wrong template or an undone update deleted may come back.
 */
export function claimCodings(project: Project, post: { id: number; uid: string }, formerUid = post.uid): void {
  for (const table of POST_TABLES) {
    // Asking first spares a crawl two writes for each post.
    if (project.sql(`SELECT 1 FROM ${table} WHERE post_uid = ?`).get(formerUid))
      project.sql(`UPDATE ${table} SET post_id = ?, post_uid = ? WHERE post_uid = ?`).run(post.id, post.uid, formerUid);
  }
}

/** Forgets the work on a forum's deleted posts for good. */
export function dropCodingsOfDeletedPosts(project: Project, forumId: number): void {
  for (const table of POST_TABLES) {
    project
      .sql(`DELETE FROM ${table} WHERE forum_id = ? AND NOT EXISTS (SELECT 1 FROM thread_posts WHERE id = post_id)`)
      .run(forumId);
  }
}

export function removeForumCodings(project: Project, forumId: number): void {
  for (const table of PREDICTION_TABLES)
    project.sql(`DELETE FROM ${table} WHERE post_id IN (SELECT id FROM thread_posts WHERE forum_id = ?)`).run(forumId);
  for (const table of POST_TABLES) project.sql(`DELETE FROM ${table} WHERE forum_id = ?`).run(forumId);
  project.sql('DELETE FROM code_samples WHERE id NOT IN (SELECT sample_id FROM sampled_posts)').run();
}

/** A sample's method quotes its search, which may name a member. Gives how many changed. */
export function rewordSamples(project: Project, reword: (text: string) => string): number {
  const samples = project.sql<{ id: number; method: string }>('SELECT * FROM code_samples').all();
  const changed = samples.filter(({ method }) => reword(method) !== method);
  for (const { id, method } of changed)
    project.sql('UPDATE code_samples SET method = ? WHERE id = ?').run(reword(method), id);
  return changed.length;
}
