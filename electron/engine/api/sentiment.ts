import type { Driver } from '../../../shared/corpus.ts';
import { assessText, driversOf } from '../text/assess.ts';

export const scoreSentiment = (text: string): number | null => assessText(text).sentiment;

export function explainSentiment(text: string): {
  sentiment: number | null;
  language: string | null;
  drivers: Driver[];
} {
  const { language, sentiment } = assessText(text);
  return { sentiment, language, drivers: sentiment === null ? [] : driversOf(text) };
}
