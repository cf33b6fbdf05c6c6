import type { Span } from '../../../shared/corpus.ts';
import { englishLexicon, type Lexicon } from './lexicon.ts';

// The rules and their sizes follow Hutto and Gilbert's VADER (ICWSM 2014), but stop at the end of a clause.
const DEGREE_STEP = 0.293;
const CAPITALS_STEP = 0.733;
const NEGATION_FACTOR = -0.74;
const EXCLAMATION_STEP = 0.292;
const MAX_EXCLAMATIONS = 4;
const BEFORE_BUT = 0.5;
const AFTER_BUT = 1.5;
/** How many words on a negation or an intensifier still acts. */
const REACH_WORDS = 3;
/** The square of the sum that scores about 0.7 in one sentence. */
const SPREAD = 15;
/** A longer text needs a larger sum for the same score, or every long post would score nearly 1 or -1. */
const SENTENCE_WORDS = 20;
/** "Not great" is a complaint, but "no problem" is only faint praise. */
const NEGATED_COMPLAINT_FACTOR = -0.5;

/** An address, an emoticon that stands apart, a word, an emoji, or a mark that ends a clause. */
const TOKEN =
  /https?:\S+|@\w+|(?<!\S)(?:[>]?[:;=][-'^o]?[()[\]DPpOo/\\|*]{1,3}|<\/?3|\^_?\^|-_-)(?![^\s.,!?])|(?<=[a-z.!])[:;]-?[()](?!\S)|[\w\u00c0-\u024f]+(?:['’-][a-zA-Z]+)*|[\ud83c-\ud83e][\udc00-\udfff]|[\u2600-\u27bf.,;!?\n]/g;

interface RatedStretch extends Span {
  weight: number;
}

/** Reads a text's tokens in turn, and keeps those that carry feeling. */
class Reader {
  readonly stretches: RatedStretch[] = [];
  words = 0;
  exclamations = 0;
  readonly #lexicon: Lexicon = englishLexicon();
  readonly #isAllCapitals: boolean;
  #sentenceStart = 0;
  #contrast = 1;
  #negatedUntil = -1;
  #negationAt = 0;
  #degreeUntil = -1;
  #degree = 0;
  #previous = '';
  #previousAt = 0;

  constructor(text: string) {
    this.#isAllCapitals = !/[a-z]/.test(text);
  }

  read(token: string, at: number): void {
    if (token.length === 1 && '.,;!?\n'.includes(token)) {
      this.#endClause(token);
      return;
    }
    this.words++;
    const lower = token.toLowerCase();
    const word = lower.endsWith("n't") || lower.endsWith('n’t') ? `${lower.slice(0, -2)}t` : lower;
    const { ratings, phraseStarts, negations, degrees } = this.#lexicon;
    const phraseRating = phraseStarts.has(this.#previous) ? ratings.get(`${this.#previous}_${word}`) : undefined;

    if (phraseRating !== undefined) this.#ratePhrase(phraseRating, token, at);
    else if (word === 'but') this.#turn();
    else if (negations.has(word)) {
      this.#negatedUntil = this.words + REACH_WORDS;
      this.#negationAt = at;
    } else if (degrees.has(word)) {
      this.#degreeUntil = this.words + REACH_WORDS;
      this.#degree = degrees.get(word) ?? 0;
    } else if (this.#previous === 'not' && word === 'only') this.#negatedUntil = -1;
    else if (word !== 'like' || this.#isLiking()) this.#rate(ratings.get(word), token, at, at);
    this.#previous = word;
    this.#previousAt = at;
  }

  /** "Like" compares ("looks like rain") far more often than it praises. */
  #isLiking(): boolean {
    return /^(?:i|we|you|they|really|also|do|not|dont|didnt|doesnt)$/.test(this.#previous);
  }

  #ratePhrase(rating: number, token: string, at: number): void {
    if (this.stretches.at(-1)?.end === this.#previousAt + this.#previous.length) this.stretches.pop();
    if (this.#negationAt === this.#previousAt) this.#negatedUntil = -1;
    this.#rate(rating, token, this.#previousAt, at);
  }

  #rate(rating: number | undefined, token: string, start: number, tokenAt: number): void {
    if (!rating) return;
    let strength = Math.abs(rating);
    if (!this.#isAllCapitals && /^[A-Z]{3,}$/.test(token)) strength += CAPITALS_STEP;
    if (this.words <= this.#degreeUntil) strength += this.#degree * DEGREE_STEP;
    const isNegated = this.words <= this.#negatedUntil;
    const negation = rating > 0 ? NEGATION_FACTOR : NEGATED_COMPLAINT_FACTOR;
    this.stretches.push({
      start: isNegated ? Math.max(this.#negationAt, this.stretches.at(-1)?.end ?? 0) : start,
      end: tokenAt + token.length,
      weight: Math.sign(rating) * strength * (isNegated ? negation : 1) * this.#contrast,
    });
  }

  /** What follows "but" outweighs what came before it. */
  #turn(): void {
    for (const stretch of this.stretches.slice(this.#sentenceStart)) stretch.weight *= BEFORE_BUT;
    this.#endClause('.');
    this.#contrast = AFTER_BUT;
  }

  #endClause(mark: string): void {
    this.#negatedUntil = this.#degreeUntil = -1;
    this.#previous = '';
    if (mark === '!') this.exclamations++;
    if (mark === ',' || mark === ';') return;
    this.#sentenceStart = this.stretches.length;
    this.#contrast = 1;
  }
}

/** The sentiment of an English text, from -1 to 1, and the stretches of it that drove the score. */
export function scoreSentiment(text: string): { score: number; stretches: RatedStretch[] } {
  const reader = new Reader(text);
  TOKEN.lastIndex = 0;
  for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) reader.read(token[0], token.index);

  let sum = reader.stretches.reduce((total, stretch) => total + stretch.weight, 0);
  sum += Math.sign(sum) * Math.min(reader.exclamations, MAX_EXCLAMATIONS) * EXCLAMATION_STEP;
  const score = sum / Math.sqrt(sum * sum + SPREAD * Math.max(1, reader.words / SENTENCE_WORDS));
  return { score: Math.round(score * 1000) / 1000 || 0, stretches: reader.stretches };
}
