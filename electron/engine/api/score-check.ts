// "Check the scores": a person rates a sample of a search's posts without seeing their scores.
import * as z from 'zod';
import { moodOf } from '../../../shared/corpus.ts';
import type { Search } from '../../../shared/search.ts';
import { type Agreement, RATINGS, type Rating, type ScoreCheck } from '../../../shared/sentiment.ts';
import { postsWithIds } from '../corpus/hits.ts';
import { digest } from '../digest.ts';
import { cohensKappa, wilsonInterval } from '../ml/agreement.ts';
import { checkScored, ratingsOf, saveRating } from '../store/model-scores.ts';
import type { Project } from '../store/project.ts';
import { modelSettings, scoreSource } from '../store/score-source.ts';
import { matchingFacts, matchingIds } from '../store/search.ts';
import { findMarks } from '../text/highlight.ts';
import { checked } from './operation.ts';

/** A quarter of an hour's reading, which gives the agreement to within about 13 points. */
const SAMPLE_SIZE = 50;

/** A filter by sentiment would give the scores away. */
const blind = (search: Search): Search => ({ ...search, mood: undefined });

/** Ratings belong to one search's sample. Those of tone serve the lexicon and the model alike. */
function sampleKey(project: Project, search: Search): string {
  const filters = Object.entries({ ...blind(search), byModel: undefined }).filter(([, value]) => value);
  return digest(JSON.stringify(filters.sort()), scoreSource(project, search).subject || null);
}

function agreementOf(pairs: [Rating, string][]): Agreement {
  const agreed = pairs.filter(([rating, mood]) => rating === mood).length;
  const table = RATINGS.map((row) =>
    RATINGS.map((column) => pairs.filter(([rating, mood]) => rating === row && mood === column).length),
  );
  return {
    posts: pairs.length,
    agreed,
    interval: wilsonInterval(agreed, pairs.length),
    kappa: cohensKappa(pairs),
    table,
  };
}

/** A random sample of the posts that have a score. Those already rated stay in it as more posts are scored. */
export function scoreCheck(project: Project, search: Search): ScoreCheck {
  const { subject, about, neutralBand } = scoreSource(project, search);
  const ratings = ratingsOf(project, sampleKey(project, search));
  // The newest posts are scored first, so a sample drawn any sooner would be of those alone.
  if (ratings.size === 0) checkScored(project, blind(search));
  const scores = new Map<number, number>();
  for (const [id, , , , score] of matchingFacts(project, blind(search))) if (score !== null) scores.set(id, score);
  const drawn = matchingIds(project, blind(search), 'random', null, Number.MAX_SAFE_INTEGER).rows.filter((id) =>
    scores.has(id),
  );
  const kept = new Set([...drawn.filter((id) => ratings.has(id)), ...drawn.slice(0, SAMPLE_SIZE)]);
  const posts = postsWithIds(project, [...kept].slice(0, SAMPLE_SIZE)).map(({ id, row: { threadTitle, text } }) => ({
    id,
    title: threadTitle,
    text: { text, marks: findMarks(text, about) },
    rating: ratings.get(id) ?? null,
  }));
  const pairs = posts.flatMap(({ id, rating }): [Rating, string][] =>
    rating ? [[rating, moodOf(scores.get(id) ?? null, neutralBand)]] : [],
  );
  return {
    scoredBy: subject === null ? 'the lexicon' : (modelSettings(project).scoredBy ?? 'the language model'),
    isOpinion: about !== null,
    posts,
    agreement: pairs.length > 0 && pairs.length === posts.length ? agreementOf(pairs) : null,
  };
}

export function ratePost(project: Project, search: Search, postId: number, rating: Rating): void {
  saveRating(project, sampleKey(project, search), postId, checked(z.enum(RATINGS), rating));
}
