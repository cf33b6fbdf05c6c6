import { MODEL_NEUTRAL_BAND, NEUTRAL_BAND } from '../../../shared/corpus.ts';
import type { Search } from '../../../shared/search.ts';
import type { ModelSettings } from '../../../shared/sentiment.ts';
import { digest } from '../digest.ts';
import { parseQuery, type Query } from '../text/query.ts';
import type { Project } from './project.ts';

/** The subject of a whole post's tone. */
export const TONE = '';

/** Where a search's scores come from. */
export interface ScoreSource {
  /** SQL over `thread_posts AS post`, which may take `@subject`. */
  sql: string;
  neutralBand: number;
  /** Null for the lexicon. */
  subject: string | null;
  /** What the scores are an opinion of, if they are not the tone. */
  about: Query | null;
}

export function modelSettings(project: Project): ModelSettings {
  const select = project.sql<[number, string, string | null]>('SELECT is_on, jargon, scored_by FROM model_settings');
  const [isOn, jargon, scoredBy] = select.raw().get() ?? [0, '[]', null];
  return { isOn: isOn === 1, jargon: JSON.parse(jargon), scoredBy };
}

export function scoreSource(project: Project, { byModel, query: typed }: Search): ScoreSource {
  if (!(byModel ?? modelSettings(project).isOn))
    return { sql: 'post.sentiment', neutralBand: NEUTRAL_BAND, subject: null, about: null };
  const query = parseQuery(typed);
  const things = (query?.phrases ?? []).filter(({ field }) => (field ?? 'text') === 'text');
  // A digest, since the words may be the name of a member who is later erased.
  const names = new Set(things.map(({ terms, isPrefix }) => `${terms.join(' ')}${isPrefix ? '*' : ''}`).sort());
  const subject = names.size > 0 ? digest(...names) : TONE;
  return {
    sql: `(SELECT score FROM model_scores WHERE post_id = post.id AND subject = @subject)`,
    neutralBand: MODEL_NEUTRAL_BAND,
    subject,
    about: subject === TONE ? null : query,
  };
}
