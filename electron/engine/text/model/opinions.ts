// Sentiment by the language model: the tone of a text, and its opinion of a thing that it names.
import type { Span } from '../../../../shared/corpus.ts';
import { sum } from '../../numbers.ts';
import { CONTRAST, EXPECTATION, SAME_SUBJECT } from '../../words/contrast.ts';
import { findMarks } from '../highlight.ts';
import { parseQuery, type Query } from '../query.ts';
import type { Encoder } from './encoder.ts';
import { opinionFeatures, toneFeatures } from './features.ts';
import { heads, scoreOf } from './heads.ts';
import { PASSAGE_LENGTH, passagesOf, plainWords, sentencesOf } from './passages.ts';
import type { TokenStates } from './transformer.ts';

/** Of the sentences that name a thing, only the first few are read. */
const MAX_MENTIONS = 4;
/** A sentence without feeling counts a third as much as one that is full of it. */
const PLAIN_WEIGHT = 0.5;
/** A sentence that opens so goes on about what the last one named. */
const GOES_ON = /^(?:it|its|they|this one)\b/i;

/** A clause has at least a verb beside the thing. "The pump, however," has not. */
const CLAUSE_LETTERS = 4;

export type Reader = Pick<Encoder, 'read'>;

export interface Opinion {
  /** From -1 to 1. Null for a text with no words, or one that does not name the thing. */
  score: number | null;
  /** The sentence, or in a long text's tone the passage, that weighed most. */
  sentence: string | null;
}

/** A sentence that names the thing. */
interface Mention {
  /** What the model reads. */
  text: string;
  /** What the user is shown. */
  sentence: string;
  thing: Span;
  /** The text holds an expectation that did not come true, so the opinion is its opposite. */
  isReversed: boolean;
}

/** A text as the model was given it, and what it made of it. */
type Reading = (text: string) => { seen: string; states: TokenStates };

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

/** A Chinese character says as much as two letters at least. */
const lettersIn = (text: string): number => text.replace(/\P{L}/gu, '').replace(/\p{sc=Han}/gu, '..').length;

/** The part of a sentence that bears on the thing. The model itself lets what follows a "but" outweigh all else. */
function bearingOn(thing: Span, sentence: string): Omit<Mention, 'sentence'> {
  const whole = { text: sentence, thing, isReversed: false };
  const [lead, name, rest] = [
    sentence.slice(0, thing.start),
    sentence.slice(thing.start, thing.end),
    sentence.slice(thing.end),
  ];
  const turn = CONTRAST.exec(rest);
  if (!turn) return whole;
  const before = rest.slice(0, turn.index).replace(/[\s,，]+$/, '');
  const after = rest.slice(turn.index + turn[0].length);
  if (lettersIn(lead + before) < CLAUSE_LETTERS) return whole;
  const clause = lead + name + before;
  const isUnreal = EXPECTATION.test(clause);
  // "A is great but B is garbage", and "I wanted to love A, but the battery is awful".
  if (!SAME_SUBJECT.test(after)) return { text: clause, thing, isReversed: isUnreal };
  // "I thought A would be great, but it is slow", and "A is pretty, but it broke".
  return isUnreal ? { text: `${name},${after}`, thing: { start: 0, end: name.length }, isReversed: false } : whole;
}

export function mentionsOf(text: string, about: Query): Mention[] {
  const sentences = sentencesOf(text).map(plainWords).filter(Boolean);
  const mentions: Mention[] = [];
  for (const [index, sentence] of sentences.entries()) {
    const next = sentences[index + 1] ?? '';
    const whole = `${sentence} ${next}`;
    // A name such as "St. Ives" is cut in two as if a sentence ended there.
    const thing = findMarks(whole, about).find(({ start }) => start < sentence.length);
    if (!thing) continue;
    const goesOn = thing.end > sentence.length || (GOES_ON.test(next) && whole.length <= PASSAGE_LENGTH);
    const shown = goesOn ? whole : sentence;
    if (mentions.push({ ...bearingOn(thing, shown), sentence: shown }) === MAX_MENTIONS) break;
  }
  return mentions;
}

function withStrongest(score: number, parts: { score: number; sentence: string }[]): Opinion {
  const [strongest] = parts.toSorted((a, b) => Math.sign(score) * (b.score - a.score));
  return { score: Math.round(score * 1000) / 1000 || 0, sentence: strongest?.sentence ?? null };
}

function toneOf(passages: string[], reading: Reading): Opinion {
  const score = (some: string[]): number => {
    const read = some.map(reading);
    const features = toneFeatures(
      read.map(({ seen }) => seen).join(' '),
      read.map(({ states }) => states),
    );
    return scoreOf(heads().tone, features);
  };
  const parts = passages.map((sentence) => ({ sentence, score: passages.length > 1 ? score([sentence]) : 0 }));
  return withStrongest(score(passages), parts);
}

function opinionOf(mentions: Mention[], reading: Reading): Opinion {
  const parts = mentions.map(({ text, sentence, thing, isReversed }) => {
    const { seen, states } = reading(text);
    const score = (isReversed ? -1 : 1) * scoreOf(heads().opinion, opinionFeatures(seen, states, thing));
    return { sentence, score, weight: text.length * (PLAIN_WEIGHT + Math.abs(score)) };
  });
  const mean = sum(parts.map(({ score, weight }) => score * weight)) / sum(parts.map(({ weight }) => weight));
  return withStrongest(mean, parts);
}

/** What the model must read of a text, and how its score follows from that. */
function planFor(text: string, about?: Query | null): { toRead: string[]; conclude(reading: Reading): Opinion } {
  if (!about) {
    const passages = passagesOf(text);
    return { toRead: passages, conclude: (reading) => toneOf(passages, reading) };
  }
  const mentions = mentionsOf(text, about);
  return { toRead: mentions.map(({ text }) => text), conclude: (reading) => opinionOf(mentions, reading) };
}

/** Each text's opinion of what `about` finds in it, or without that, its tone. The words in `jargon` are hidden first. */
export async function judge(
  reader: Reader,
  texts: { text: string; about?: Query | null | undefined }[],
  jargon: string[] = [],
): Promise<Opinion[]> {
  const hidden = queryFor(jargon);
  const plans = texts.map(({ text, about }) => planFor(text, about));
  const distinct = [...new Set(plans.flatMap(({ toRead }) => toRead).map((text) => muted(text, hidden)))];
  const read = await reader.read(distinct);
  const reading: Reading = (text) => {
    const seen = muted(text, hidden);
    return { seen, states: read[distinct.indexOf(seen)] as TokenStates };
  };
  return plans.map(({ toRead, conclude }) => (toRead.length > 0 ? conclude(reading) : { score: null, sentence: null }));
}
