import { moodOf, type ShownScore } from '../../../shared/corpus.ts';
import type { PlacedPost } from '../store/corpus-rows.ts';
import { storedScore } from '../store/model-scores.ts';
import type { Project } from '../store/project.ts';
import type { ScoreSource } from '../store/score-source.ts';

/** A post's score as a search counts it. */
export function shownScore(project: Project, { id, row }: PlacedPost, source: ScoreSource): ShownScore {
  const { score, sentence } =
    source.subject === null
      ? { score: row.sentiment, sentence: null }
      : (storedScore(project, id, source.subject) ?? { score: null, sentence: null });
  return { sentiment: score, mood: moodOf(score, source.neutralBand), sentence };
}
