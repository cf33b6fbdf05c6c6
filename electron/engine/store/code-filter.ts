import type { CodeSource } from '../../../shared/codes.ts';
import { FocusError } from '../../../shared/errors.ts';
import type { Project } from './project.ts';

/** Each coder's latest word on each post, as `coding`. */
export const LATEST_CODINGS =
  '(SELECT * FROM codings WHERE id IN (SELECT max(id) FROM codings GROUP BY post_id, coder))';

/** The posts that people have judged for `@codeId`, with `lead`: how many more say yes than no. */
export const VOTES = `SELECT post_id, sum(2 * verdict.value - 1) AS lead
  FROM ${LATEST_CODINGS} AS coding, json_each(verdicts) AS verdict
  WHERE CAST(verdict.key AS INTEGER) = @codeId GROUP BY post_id`;

const BY_PERSON = `post.id IN (SELECT post_id FROM (${VOTES}) WHERE lead > 0)`;
const BY_MODEL = `(EXISTS (SELECT 1 FROM predictions WHERE post_id = post.id AND code_id = @codeId AND applies)
  AND post.id NOT IN (SELECT post_id FROM (${VOTES})))`;

export const CODE_CONDITIONS: Record<CodeSource, string> = {
  person: BY_PERSON,
  model: BY_MODEL,
  either: `(${BY_PERSON} OR ${BY_MODEL})`,
};

/** Refuses what would find nothing for another reason than that no post has the code. */
export function codeCondition(project: Project, codeId: number, source: CodeSource = 'person'): string {
  const code = project
    .sql<{ name: string; appliedAt: string | null }>(
      'SELECT name, applied_at AS appliedAt FROM codes LEFT JOIN applied_codes ON code_id = id WHERE id = ?',
    )
    .get(codeId);
  if (!code) throw new FocusError('This search asks for a code that has been deleted.');
  if (source !== 'person' && !code.appliedAt)
    throw new FocusError(`The code "${code.name}" has no predictions yet: train it, and apply it to all posts.`);
  return CODE_CONDITIONS[source];
}
