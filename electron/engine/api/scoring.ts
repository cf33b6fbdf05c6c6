// Sentiment by the language model, for texts and for a project's posts.

import * as z from 'zod';
import type { Search } from '../../../shared/search.ts';
import { jargonSchema, type ScoringProgress } from '../../../shared/sentiment.ts';
import { textsOf } from '../store/codings.ts';
import { forgetScores, saveModelSettings, saveScore, unscoredIds } from '../store/model-scores.ts';
import type { Project } from '../store/project.ts';
import { modelSettings, scoreSource, TONE } from '../store/score-source.ts';
import { type Encoder, openEncoder } from '../text/model/encoder.ts';
import { OPINION_LAYER } from '../text/model/features.ts';
import { modelFolder } from '../text/model/files.ts';
import { heads } from '../text/model/heads.ts';
import { anyOfPhrases, judge, type Opinion, queryFor } from '../text/model/opinions.ts';
import { checked, type RunOptions } from './operation.ts';

export { stateOf } from '../store/project-state.ts';
export { savedSearches } from '../store/saved-searches.ts';
export { modelSettings, unscoredIds };

/** A second or two of work, which is all that stopping can lose. */
const TEXTS_AT_ONCE = 16;

export type Scorer = Pick<Encoder, 'name' | 'read' | 'close'>;

export const openScorer = (): Promise<Scorer> => openEncoder(modelFolder(), OPINION_LAYER);

export async function* judgeTexts(
  scorer: Scorer,
  texts: { text: string; about?: string | undefined }[],
  jargon: string[] = [],
): AsyncGenerator<Opinion> {
  for (let first = 0; first < texts.length; first += TEXTS_AT_ONCE) {
    const batch = texts.slice(first, first + TEXTS_AT_ONCE);
    const asked = batch.map(({ text, about }) => ({ text, about: about === undefined ? null : queryFor([about]) }));
    yield* await judge(scorer, asked, checked(jargonSchema, jargon));
  }
}

const changeSchema = z.strictObject({ isOn: z.boolean().optional(), jargon: jargonSchema.optional() });

/** Turning the model off keeps its scores. A change of jargon drops only those of the posts with the changed words. */
export function changeModelSettings(project: Project, change: z.input<typeof changeSchema>): void {
  const old = modelSettings(project);
  const { isOn = old.isOn, jargon = old.jargon } = checked(changeSchema, change);
  const changed = [...old.jargon, ...jargon].filter((word) => old.jargon.includes(word) !== jargon.includes(word));
  project.transaction(() => {
    if (changed.length > 0) forgetScores(project, { query: anyOfPhrases(changed) });
    saveModelSettings(project, { ...old, isOn, jargon: [...new Set(jargon)] });
  });
}

/**
 * Scores those posts of a search that have no score for it yet: their opinion of the words searched for, or with no
 * such words, their tone. Gives how many there were.
 */
export async function scorePosts(
  project: Project,
  scorer: Scorer,
  search: Search,
  { signal, onProgress }: RunOptions<ScoringProgress> = {},
): Promise<number> {
  const settings = modelSettings(project);
  const scoredBy = `${scorer.name}, heads ${heads().id}`;
  if (settings.scoredBy !== scoredBy) {
    // One chart must never mix the scores of two models.
    project.transaction(() => {
      forgetScores(project, {});
      saveModelSettings(project, { ...settings, scoredBy });
    });
  }
  const { subject, about } = scoreSource(project, { ...search, byModel: true });
  const ids = unscoredIds(project, search);
  for (let done = 0; done < ids.length; done += TEXTS_AT_ONCE) {
    signal?.throwIfAborted();
    onProgress?.({ stage: 'scoring', done, total: ids.length });
    const posts = textsOf(project, ids.slice(done, done + TEXTS_AT_ONCE));
    const opinions = await judge(
      scorer,
      posts.map(({ text }) => ({ text, about })),
      settings.jargon,
    );
    project.transaction(() => {
      for (const [index, { id, text }] of posts.entries()) {
        const { score, sentence } = opinions[index] as Opinion;
        saveScore(project, { id, text, subject: subject ?? TONE, score, sentence: about && sentence });
      }
    });
  }
  return ids.length;
}
