import { type Carrier, mapped } from './carrier.ts';
import { HAS_SAME_TEXT } from './posts.ts';

/** The language model's scores, and people's ratings of posts. One chart must never mix the scores of two models. */
export function carryScores(carrier: Carrier): void {
  const both = 'main.model_settings AS own, source.model_settings AS theirs';
  carrier.run(`UPDATE main.model_settings AS own SET (is_on, jargon, scored_by) = (max(own.is_on, theirs.is_on), theirs.jargon, theirs.scored_by)
    FROM source.model_settings AS theirs WHERE own.scored_by IS NULL AND own.jargon IN ('[]', theirs.jargon)`);
  const isAlike = carrier.count(`${both} WHERE own.scored_by IS theirs.scored_by AND own.jargon = theirs.jargon`) > 0;
  if (isAlike) carrier.copy('model_scores', { where: HAS_SAME_TEXT, onConflict: 'DO NOTHING' });
  else {
    const sentence = (scores: string): string =>
      `Left out: ${scores} by another language model, or with other jargon. Score the posts again.`;
    carrier.note(carrier.count('source.model_scores'), 'score', sentence);
    if (carrier.count(`${both} WHERE theirs.jargon NOT IN ('[]', own.jargon)`) > 0)
      carrier.notes.push("The source hides other jargon from the language model. The project's list stays.");
  }

  carrier.copy('score_ratings', { where: HAS_SAME_TEXT, onConflict: 'DO NOTHING' });
  const lost = carrier.count(`source.score_ratings AS theirs WHERE NOT EXISTS (SELECT 1 FROM main.score_ratings
    WHERE post_id = ${mapped('thread_posts', 'theirs.post_id')} AND sample = theirs.sample AND rating = theirs.rating)`);
  carrier.note(lost, 'rating', (ratings) => `Left out: ${ratings} of posts that have another text or rating here.`);
  if (carrier.count('source.score_ratings') > 0 && carrier.count('map_forums WHERE old <> new') > 0)
    carrier.notes.push(
      'A check of the scores within one forum, board or code starts anew, since those have other numbers here.',
    );
}
