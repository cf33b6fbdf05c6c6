import type { Code, CodeReport, CodeStanding } from '../../../shared/codes.ts';
import { CODE_CONDITIONS, VOTES } from './code-filter.ts';
import type { Project } from './project.ts';

export const listCodes = (project: Project): Code[] => project.sql<Code>('SELECT * FROM codes ORDER BY id').all();

/** Adds a code, or changes the one with this id. */
export const storeCode = (project: Project, code: Omit<Code, 'id'> & { id?: number }): Code =>
  project
    .sql<Code>(
      `INSERT INTO codes VALUES (@id, @name, @key, @description)
       ON CONFLICT (id) DO UPDATE SET name = @name, key = @key, description = @description RETURNING *`,
    )
    .get({ ...code, id: code.id ?? null }) as Code;

function dropPredictions(project: Project, codeId: number): void {
  for (const table of ['predictions', 'applied_codes'])
    project.sql(`DELETE FROM ${table} WHERE code_id = ?`).run(codeId);
}

export function removeCode(project: Project, id: number): void {
  project.transaction(() => {
    dropPredictions(project, id);
    project.sql('UPDATE codings SET verdicts = json_remove(verdicts, ?)').run(`$."${id}"`);
    project.sql('DELETE FROM codes WHERE id = ?').run(id);
  });
}

/** For each stored post that people have judged, how many more of them say that the code applies than that it does not. */
export const votesOn = (project: Project, codeId: number): Map<number, number> =>
  new Map(
    project
      .sql<[number, number]>(`SELECT post_id, lead FROM (${VOTES}) JOIN thread_posts ON id = post_id`)
      .raw()
      .all({ codeId }),
  );

export const appliedCodeIds = (project: Project): number[] =>
  project.sql<number>('SELECT code_id FROM applied_codes').pluck().all();

function appliedModel(project: Project, codeId: number): CodeStanding['applied'] {
  const row = project
    .sql<{ report: string; at: string; predicted: number; missing: number }>(
      `SELECT report, applied_at AS at,
         (SELECT count(*) FROM thread_posts AS post WHERE ${CODE_CONDITIONS.model}) AS predicted,
         (SELECT count(*) FROM thread_posts) - (SELECT count(*) FROM predictions WHERE code_id = @codeId) AS missing
       FROM applied_codes WHERE code_id = @codeId`,
    )
    .get({ codeId });
  return row ? { ...row, report: JSON.parse(row.report) } : null;
}

export function standingOf(project: Project, code: Code): CodeStanding {
  const leads = [...votesOn(project, code.id).values()];
  const count = (sign: number): number => leads.filter((lead) => Math.sign(lead) === sign).length;
  return { ...code, yes: count(1), no: count(-1), tied: count(0), applied: appliedModel(project, code.id) };
}

/** Makes a model the one that the code's predictions are from. Those of another model go. */
export function beginApplying(project: Project, codeId: number, fingerprint: string, report: CodeReport): void {
  if (!project.sql('SELECT 1 FROM applied_codes WHERE code_id = ? AND fingerprint = ?').get(codeId, fingerprint))
    dropPredictions(project, codeId);
  project
    .sql('REPLACE INTO applied_codes SELECT id, ?, ?, ? FROM codes WHERE id = ?')
    .run(fingerprint, JSON.stringify(report), new Date().toISOString(), codeId);
}

/** The posts that lack a prediction for any of these codes. */
export const unpredictedIds = (project: Project, codeIds: number[]): number[] =>
  project
    .sql<number>(
      `SELECT id FROM thread_posts AS post WHERE json_array_length(@ids) >
         (SELECT count(*) FROM predictions WHERE post_id = post.id AND code_id IN (SELECT value FROM json_each(@ids)))
       ORDER BY id`,
    )
    .pluck()
    .all({ ids: JSON.stringify(codeIds) });

/** Saves nothing if the post or the code has changed or gone while the model was at work. */
export function savePrediction(
  project: Project,
  post: { id: number; text: string },
  codeId: number,
  applies: boolean,
): void {
  project
    .sql(
      `REPLACE INTO predictions SELECT id, code_id, ? FROM thread_posts, applied_codes
       WHERE id = ? AND text = ? AND code_id = ?`,
    )
    .run(Number(applies), post.id, post.text, codeId);
}

/** What the models say of a post, by code. */
export const predictionsOf = (project: Project, postId: number): Map<number, 0 | 1> =>
  new Map(project.sql<[number, 0 | 1]>('SELECT code_id, applies FROM predictions WHERE post_id = ?').raw().all(postId));
