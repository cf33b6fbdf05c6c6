import type { Driver } from '../../../shared/corpus.ts';
import { languageOf } from './language.ts';
import { scoreSentiment } from './sentiment.ts';

export interface Assessment {
  /** ISO 639-1, or null if the text does not tell. */
  language: string | null;
  /** From -1 to 1. Null is "not scored", which is not neutral. */
  sentiment: number | null;
}

/** The language of a post's own words, and their sentiment if that language is English. */
export function assessText(text: string): Assessment {
  const language = languageOf(text);
  if (language === 'en') return { language, sentiment: scoreSentiment(text).score };
  // Emoji, emoticons and a lone "lol" show no language, and read the same in any.
  return { language, sentiment: language === null ? scoreSentiment(text).score || null : null };
}

/** The words that drove a text's score, the strongest first. */
export function driversOf(text: string): Driver[] {
  const weights = new Map<string, number>();
  for (const { start, end, weight } of scoreSentiment(text).stretches) {
    const words = text.slice(start, end).trim().toLowerCase();
    weights.set(words, (weights.get(words) ?? 0) + weight);
  }
  return [...weights]
    .map(([words, weight]) => ({ words, weight: Math.round(weight * 100) / 100 }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
}
