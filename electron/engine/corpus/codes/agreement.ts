import type { Code, CoderAgreement, Disagreement, PairAgreement } from '../../../../shared/codes.ts';
import { cohensKappa } from '../../ml/agreement.ts';
import { type StoredCoding, textsOf } from '../../store/codings.ts';
import type { Project } from '../../store/project.ts';
import { excerptOf } from '../../text/highlight.ts';

/** `posts` holds, for each post, the codings that have a verdict on the code. */
function pairsOn({ id, name }: Code, posts: StoredCoding[][]): PairAgreement[] {
  const meetings = posts.flatMap((codings) =>
    codings.flatMap((one, at) => codings.slice(at + 1).map((other) => [one, other] as const)),
  );
  const byPair = Map.groupBy(meetings, ([one, other]) => `${one.coder}\n${other.coder}`);
  return [...byPair]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([coders, met]) => {
      const verdicts = met.map(([one, other]): [boolean, boolean] => [!!one.verdicts[id], !!other.verdicts[id]]);
      return {
        code: name,
        coders: coders.split('\n') as [string, string],
        posts: met.length,
        agreed: verdicts.filter(([one, other]) => one === other).length,
        kappa: cohensKappa(verdicts),
      };
    });
}

function disagreementOn(project: Project, { id, name }: Code, codings: StoredCoding[]): Disagreement[] {
  const saying = (verdict: boolean): string[] =>
    codings.filter(({ verdicts }) => verdicts[id] === verdict).map(({ coder }) => coder);
  const [yes, no] = [saying(true), saying(false)];
  if (!codings[0] || yes.length === 0 || no.length === 0) return [];
  const { uid, threadId, position, postId } = codings[0];
  const excerpt = excerptOf(textsOf(project, [postId])[0]?.text ?? '', null).text;
  const notes = codings.filter(({ note }) => note).map(({ coder, note }) => ({ coder, note }));
  return [{ uid, threadId, position, code: name, yes, no, excerpt, notes }];
}

/** The codings must come by post, and within a post by coder. */
export function agreementOf(project: Project, codes: Code[], codings: StoredCoding[]): CoderAgreement {
  const posts = [...Map.groupBy(codings, ({ postId }) => postId).values()];
  const judged = ({ id }: Code): StoredCoding[][] => posts.map((all) => all.filter(({ verdicts }) => id in verdicts));
  return {
    pairs: codes.flatMap((code) => pairsOn(code, judged(code))),
    disagreements: posts.flatMap((post) => codes.flatMap((code) => disagreementOn(project, code, post))),
  };
}
