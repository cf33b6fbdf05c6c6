// What the heads see: the model's states of a passage's tokens, and what the lexicon finds in it.
import type { Span } from '../../../../shared/corpus.ts';
import { maximum, sum } from '../../numbers.ts';
import { CONTRAST } from '../../words/contrast.ts';
import { languageOf } from '../language.ts';
import { scoreSentiment } from '../sentiment.ts';
import { PASSAGE_LENGTH } from './passages.ts';
import { meanState, pool } from './pool.ts';
import type { TokenStates } from './transformer.ts';

/** On held-out training texts it did better than layers 4, 6 and 12, and it takes two thirds of the time of all. */
export const OPINION_LAYER = 8;

/** A word this many characters from the thing counts about a third as much as one beside it. */
const REACH = 40;
/** What is left of a word's bearing on the thing after each comma between them, and after a "but". */
const PAST_COMMA = 0.5;
const PAST_CONTRAST = 0.1;
const COMMA = /[,;，；、،]/;
/** About the rating of the lexicon's strongest words. */
const STRONG_RATING = 3;
/** From this many characters on, a text counts as long. */
export const LONG_TEXT = 500;

type Bearing = (place: number) => number;
const evenly: Bearing = () => 1;

const nearTo =
  ({ start, end }: Span, text: string): Bearing =>
  (place) => {
    const between = place < start ? text.slice(place, start) : text.slice(end, Math.max(end, place));
    const barriers = PAST_COMMA ** (between.split(COMMA).length - 1) * (CONTRAST.test(between) ? PAST_CONTRAST : 1);
    return Math.exp(-between.length / REACH) * barriers;
  };

function lexiconFeatures(text: string, bearings: Bearing[]): number[] {
  const language = languageOf(text);
  const isEnglish = language === 'en' || language === null;
  const { score, stretches } = isEnglish ? scoreSentiment(text) : { score: 0, stretches: [] };
  const sides = bearings.flatMap((bearing) =>
    [1, -1].map((sign) =>
      stretches.map(({ start, weight }) => Math.max(0, (sign * weight * bearing(start)) / STRONG_RATING)),
    ),
  );
  const marks = [isEnglish, /[!！]/.test(text), /[?？]/.test(text)].map(Number);
  // Any long text holds some rated words, so their sum is taken per passage.
  const passages = Math.max(1, text.length / PASSAGE_LENGTH);
  return [score, ...marks, ...sides.flatMap((ratings) => [Math.tanh(sum(ratings) / passages), maximum(ratings)])];
}

const pooled = ({ starts, vectors }: TokenStates, bearing: Bearing): Float32Array => pool(vectors, starts.map(bearing));

/** `text` is the passages as one. Its length lets the head ask more evidence of a long post. */
export const toneFeatures = (text: string, passages: TokenStates[]): Float32Array =>
  Float32Array.of(...meanState(passages), ...lexiconFeatures(text, [evenly]), Math.min(1, text.length / LONG_TEXT));

export function opinionFeatures(text: string, states: TokenStates, thing: Span): Float32Array {
  const first = states.starts.findLast((start) => start <= thing.start) ?? 0;
  const own: Bearing = (place) => Number(place >= first && place < thing.end);
  const near = nearTo(thing, text);
  // The lexicon must not rate the thing's own name, as it would "Doom".
  const unnamed = text.slice(0, thing.start) + 'x'.repeat(thing.end - thing.start) + text.slice(thing.end);
  const vectors = [evenly, own, near].flatMap((bearing) => [...pooled(states, bearing)]);
  return Float32Array.of(...vectors, ...lexiconFeatures(unnamed, [evenly, near]));
}
