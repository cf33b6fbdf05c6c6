import { languageOf, proseSample } from './language.ts';
import { scoreSentiment } from './sentiment.ts';

export interface Assessment {
  /** ISO 639-1, or null if the text does not tell. */
  language: string | null;
  /** From -1 to 1. Null is "not scored", which is not neutral. */
  sentiment: number | null;
}

/** The language of a post's own words, and their sentiment if that language is English. */
export function assessText(text: string): Assessment {
  const sample = proseSample(text);
  const language = languageOf(sample);
  if (language === 'en') return { language, sentiment: scoreSentiment(text).score };
  // Emoji and emoticons with no words around them read the same in any language.
  return { language, sentiment: sample === '' ? scoreSentiment(text).score || null : null };
}
