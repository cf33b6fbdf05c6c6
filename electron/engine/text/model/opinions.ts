// Sentiment by the language model: the tone of a text, and its opinion of a thing that it names.
import type { Span } from '../../../../shared/corpus.ts';
import { sum } from '../../numbers.ts';
import { findMarks } from '../highlight.ts';
import { parseQuery, type Query } from '../query.ts';
import type { Encoder } from './encoder.ts';
import { CONTRAST, opinionFeatures, toneFeatures } from './features.ts';
import { heads, scoreOf } from './heads.ts';
import { PASSAGE_LENGTH, passagesOf, plainWords, sentencesOf } from './passages.ts';
import type { TokenStates } from './transformer.ts';

/** Of the sentences that name a thing, only the first few are read. */
const MAX_MENTIONS = 4;
/** A passage without feeling counts a third as much as one that is full of it. */
const PLAIN_WEIGHT = 0.5;
/** A sentence that opens so goes on about what the last one named. */
const GOES_ON = /^(?:it|its|they|this one)\b/i;

/** After a "but", these go on about the same thing: "it looks good but is slow". */
const SAME_SUBJECT =
  /^\P{L}*(?:it|its|they|is|was|are|were|has|had|does|did|not|never|too|very|so|a bit|a little|rather|quite|only|\p{L}+(?:ly|ed)|es|er|sie|ist|nicht|zu|il|elle|pas|trop|no|non|não|muy)(?!\p{L})/iu;
/** A clause has at least a verb beside the thing. "The pump, however," has not. */
const CLAUSE_LETTERS = 4;

export type Reader = Pick<Encoder, 'read'>;

export interface Opinion {
  /** From -1 to 1. Null for a text with no words, or one that does not name the thing. */
  score: number | null;
  /** The sentence, or in a long text's tone the passage, that weighed most. */
  sentence: string | null;
}

interface Passage {
  /** What the model reads. */
  text: string;
  /** What the user is shown. */
  sentence: string;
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

/** In "A is great but B is garbage", the model would let what follows "but" outweigh what is said of A. */
function upToContrast(sentence: string, thing: Span): string {
  const rest = sentence.slice(thing.end);
  const turn = CONTRAST.exec(rest);
  if (!turn || SAME_SUBJECT.test(rest.slice(turn.index + turn[0].length))) return sentence;
  const letters = (sentence.slice(0, thing.start) + rest.slice(0, turn.index)).match(/\p{L}/gu) ?? [];
  return letters.length < CLAUSE_LETTERS
    ? sentence
    : sentence.slice(0, thing.end + turn.index).replace(/[\s,，]+$/, '');
}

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
    const shown = goesOn ? whole : sentence;
    if (mentions.push({ text: upToContrast(shown, thing), sentence: shown, thing }) === MAX_MENTIONS) break;
  }
  return mentions;
}

function combined(parts: (Passage & { score: number })[]): Opinion {
  if (parts.length === 0) return { score: null, sentence: null };
  const weighed = parts.map((part) => ({ ...part, weight: part.text.length * (PLAIN_WEIGHT + Math.abs(part.score)) }));
  const mean = sum(weighed.map(({ score, weight }) => score * weight)) / sum(weighed.map(({ weight }) => weight));
  const [strongest] = parts.toSorted((a, b) => Math.sign(mean) * (b.score - a.score));
  return { score: Math.round(mean * 1000) / 1000 || 0, sentence: strongest?.sentence ?? null };
}

/** Each text's opinion of what `about` finds in it, or without that, its tone. The words in `jargon` are hidden first. */
export async function judge(
  reader: Reader,
  texts: { text: string; about?: Query | null | undefined }[],
  jargon: string[] = [],
): Promise<Opinion[]> {
  const hidden = queryFor(jargon);
  const passages = texts.map(({ text, about }): Passage[] =>
    about ? mentionsOf(text, about) : passagesOf(text).map((passage) => ({ text: passage, sentence: passage })),
  );
  const distinct = [...new Set(passages.flat().map(({ text }) => muted(text, hidden)))];
  const read = await reader.read(distinct);
  const scored = ({ text, sentence, thing }: Passage): Passage & { score: number } => {
    const seen = muted(text, hidden);
    const states = read[distinct.indexOf(seen)] as TokenStates;
    const score = thing
      ? scoreOf(heads().opinion, opinionFeatures(seen, states, thing))
      : scoreOf(heads().tone, toneFeatures(seen, states));
    return { text, sentence, score };
  };
  return passages.map((own) => combined(own.map(scored)));
}
