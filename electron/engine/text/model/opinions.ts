// Sentiment by the language model: the tone of a text, and its opinion of a thing that it names.
import type { Span } from '../../../../shared/corpus.ts';
import { sum } from '../../numbers.ts';
import { findMarks } from '../highlight.ts';
import { parseQuery, type Query } from '../query.ts';
import type { Encoder } from './encoder.ts';
import { opinionFeatures, toneFeatures } from './features.ts';
import { heads, scoreOf } from './heads.ts';
import { PASSAGE_LENGTH, passagesOf, plainWords, sentencesOf } from './passages.ts';
import type { TokenStates } from './transformer.ts';

/** Of the sentences that name a thing, only the first few are read. */
const MAX_MENTIONS = 4;
/** A passage without feeling counts a third as much as one that is full of it. */
const PLAIN_WEIGHT = 0.5;
/** A sentence that opens so goes on about what the last one named. */
const GOES_ON = /^(?:it|its|they|this one)\b/i;

export type Reader = Pick<Encoder, 'read'>;

export interface Opinion {
  /** From -1 to 1. Null for a text with no words, or one that does not name the thing. */
  score: number | null;
  /** The sentence, or in a long text's tone the passage, that weighed most. */
  sentence: string | null;
}

interface Passage {
  text: string;
  thing?: Span;
}

/** The query, as it would be typed, that finds any of these words or phrases. */
export const anyOfPhrases = (phrases: string[]): string =>
  phrases.map((phrase) => `"${phrase.replace(/["“”„«»「」]/g, ' ')}"`).join(' OR ');

export const queryFor = (phrases: string[]): Query | null => parseQuery(anyOfPhrases(phrases));

/** The text keeps its length, so that places in it still hold. */
const muted = (text: string, jargon: Query | null): string =>
  findMarks(text, jargon).reduce(
    (rest, { start, end }) => rest.slice(0, start) + 'X'.padEnd(end - start) + rest.slice(end),
    text,
  );

export function mentionsOf(text: string, about: Query): Required<Passage>[] {
  const sentences = sentencesOf(text).map(plainWords).filter(Boolean);
  const mentions: Required<Passage>[] = [];
  for (const [index, sentence] of sentences.entries()) {
    const next = sentences[index + 1] ?? '';
    const whole = `${sentence} ${next}`;
    // A name such as "St. Ives" is cut in two as if a sentence ended there.
    const thing = findMarks(whole, about).find(({ start }) => start < sentence.length);
    if (!thing) continue;
    const goesOn = thing.end > sentence.length || (GOES_ON.test(next) && whole.length <= PASSAGE_LENGTH);
    if (mentions.push({ text: goesOn ? whole : sentence, thing }) === MAX_MENTIONS) break;
  }
  return mentions;
}

function combined(parts: { text: string; score: number }[]): Opinion {
  if (parts.length === 0) return { score: null, sentence: null };
  const weighed = parts.map((part) => ({ ...part, weight: part.text.length * (PLAIN_WEIGHT + Math.abs(part.score)) }));
  const mean = sum(weighed.map(({ score, weight }) => score * weight)) / sum(weighed.map(({ weight }) => weight));
  const [strongest] = parts.toSorted((a, b) => Math.sign(mean) * (b.score - a.score));
  return { score: Math.round(mean * 1000) / 1000 || 0, sentence: strongest?.text ?? null };
}

/** Each text's opinion of what `about` finds in it, or without that, its tone. The words in `jargon` are hidden first. */
export async function judge(
  reader: Reader,
  texts: { text: string; about?: Query | null | undefined }[],
  jargon: string[] = [],
): Promise<Opinion[]> {
  const hidden = queryFor(jargon);
  const passages = texts.map(({ text, about }): Passage[] =>
    about ? mentionsOf(text, about) : passagesOf(text).map((passage) => ({ text: passage })),
  );
  const distinct = [...new Set(passages.flat().map(({ text }) => muted(text, hidden)))];
  const read = await reader.read(distinct);
  const scored = ({ text, thing }: Passage): { text: string; score: number } => {
    const seen = muted(text, hidden);
    const states = read[distinct.indexOf(seen)] as TokenStates;
    const score = thing
      ? scoreOf(heads().opinion, opinionFeatures(seen, states, thing))
      : scoreOf(heads().tone, toneFeatures(seen, states));
    return { text, score };
  };
  return passages.map((own) => combined(own.map(scored)));
}
