import type { Code } from '../../../../shared/codes.ts';
import type { Hit } from '../../../../shared/corpus.ts';
import type { PostRow } from '../../../../shared/post-fields.ts';
import { listCodes, predictionsOf } from '../../store/codes.ts';
import { codingsOfPost } from '../../store/codings.ts';
import type { Project } from '../../store/project.ts';

/** At most one of the two is set. Neither is where the coders are tied, or where nobody and no model has judged. */
interface Judgement {
  name: string;
  coded: boolean | null;
  predicted: boolean | null;
}

function judgementsOf(project: Project, codes: Code[], postId: number): Judgement[] {
  if (codes.length === 0) return [];
  const codings = codingsOfPost(project, postId);
  const predictions = predictionsOf(project, postId);
  return codes.map(({ id, name }) => {
    const votes = codings.flatMap(({ verdicts }) => verdicts[id] ?? []);
    const lead = votes.reduce((sum, vote) => sum + (vote ? 1 : -1), 0);
    const isPredicted = votes.length === 0 && predictions.has(id);
    return { name, coded: lead === 0 ? null : lead > 0, predicted: isPredicted ? predictions.get(id) === 1 : null };
  });
}

export function withCodes(project: Project, hit: Hit): Hit {
  const codes = judgementsOf(project, listCodes(project), hit.id)
    .filter(({ coded, predicted }) => coded || predicted)
    .map(({ name, predicted }) => ({ name, isPredicted: predicted === true }));
  return codes.length > 0 ? { ...hit, codes } : hit;
}

/** An export's two columns for each code. */
export function codeColumns(project: Project): { names: string[]; addedTo(row: PostRow, postId: number): PostRow } {
  const codes = listCodes(project);
  const cellsOf = (postId: number): (string | boolean | null)[][] =>
    judgementsOf(project, codes, postId).flatMap(({ name, coded, predicted }) => [
      [`coded_${name}`, coded],
      [`predicted_${name}`, predicted],
    ]);
  return {
    names: codes.flatMap(({ name }) => [`coded_${name}`, `predicted_${name}`]),
    addedTo: (row, postId) => (codes.length > 0 ? { ...row, ...Object.fromEntries(cellsOf(postId)) } : row),
  };
}
