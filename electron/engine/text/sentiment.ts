import type { Span } from '../../../shared/corpus.ts';
import { englishLexicon, type Meaning } from './lexicon.ts';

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

const TOKEN_KINDS = [
  // An address or a mention, so that no word in it is rated.
  /https?:\S+|@\w+/,
  /[\w\u00c0-\u024f]+(?:['’-][a-zA-Z]+)*/,
  // An emoticon that stands apart, and the plainest ones also after a word.
  /(?<!\S)(?:>?[:;=][-'^o]?[()[\]DPpOo/\\|*]{1,3}|<\/?3|\^_?\^|-_-)(?![^\s.,!?])/,
  /(?<=[a-z.!])[:;]-?[()](?!\S)/,
  // An emoji, or a mark that ends a clause.
  /[\ud83c-\ud83e][\udc00-\udfff]|[\u2600-\u27bf.,;!?\n]/,
];
const TOKEN = new RegExp(TOKEN_KINDS.map((kind) => kind.source).join('|'), 'g');

interface RatedStretch extends Span {
  weight: number;
}

/** Reads a text's tokens in turn, and keeps those that carry feeling. */
class Reader {
  readonly stretches: RatedStretch[] = [];
  words = 0;
  exclamations = 0;
  readonly #meanings = englishLexicon();
  readonly #isAllCapitals: boolean;
  #sentenceStart = 0;
  #contrast = 1;
  #negatedUntil = -1;
  #negationAt = 0;
  #degreeUntil = -1;
  #degree = 0;
  #previous = '';
  #previousAt = 0;
  #phraseEndings: Meaning['phraseEndings'];

  constructor(text: string) {
    this.#isAllCapitals = !/[a-z]/.test(text);
  }

  read(token: string, at: number): void {
    if (token.length === 1 && '.,;!?\n'.includes(token)) {
      this.#endClause(token);
      return;
    }
    this.words++;
    const word = token.toLowerCase();
    const meaning = this.#meanings.get(word);
    const phraseRating = this.#phraseEndings?.get(word);
    if (phraseRating !== undefined) this.#ratePhrase(phraseRating, token, at);
    else if (word === 'but') this.#turn();
    else if (this.#liftsNegation(word)) this.#negatedUntil = -1;
    else if (meaning && (word !== 'like' || this.#isLiking())) this.#apply(meaning, token, at);
    this.#phraseEndings = meaning?.phraseEndings;
    this.#previous = word;
    this.#previousAt = at;
  }

  #apply({ isNegation, degree, rating }: Meaning, token: string, at: number): void {
    if (isNegation) {
      this.#negatedUntil = this.words + REACH_WORDS;
      this.#negationAt = at;
    } else if (degree) {
      this.#degreeUntil = this.words + REACH_WORDS;
      this.#degree = degree;
    } else this.#rate(rating, token, at, at);
  }

  /** "Not only good" and "could not be more pleased" deny nothing. */
  #liftsNegation(word: string): boolean {
    return this.#previous === 'not' ? word === 'only' : this.#previous === 'be' && word === 'more';
  }

  /** "Like" compares ("looks like rain") far more often than it praises. */
  #isLiking(): boolean {
    return /^(?:i|we|you|they|really|also|do|not|(?:do|did|does)n['’]?t)$/.test(this.#previous);
  }

  #ratePhrase(rating: number, token: string, at: number): void {
    if (this.stretches.at(-1)?.end === this.#previousAt + this.#previous.length) this.stretches.pop();
    if (this.#negationAt === this.#previousAt) this.#negatedUntil = -1;
    this.#rate(rating, token, this.#previousAt, at);
  }

  #rate(rating: number, token: string, start: number, tokenAt: number): void {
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
    this.#phraseEndings = undefined;
    if (mark === '!') this.exclamations++;
    if (mark === ',' || mark === ';') return;
    this.#sentenceStart = this.stretches.length;
    this.#contrast = 1;
  }
}

/** The sentiment of an English text, from -1 to 1, and the stretches of it that drove the score. */
export function scoreSentiment(text: string): { score: number; stretches: RatedStretch[] } {
  const reader = new Reader(text);
  // All at once, since a match object for each token would cost more than the scoring.
  let at = 0;
  for (const token of text.match(TOKEN) ?? []) {
    at = text.indexOf(token, at);
    reader.read(token, at);
    at += token.length;
  }

  let sum = reader.stretches.reduce((total, stretch) => total + stretch.weight, 0);
  sum += Math.sign(sum) * Math.min(reader.exclamations, MAX_EXCLAMATIONS) * EXCLAMATION_STEP;
  const score = sum / Math.sqrt(sum * sum + SPREAD * Math.max(1, reader.words / SENTENCE_WORDS));
  return { score: Math.round(score * 1000) / 1000 || 0, stretches: reader.stretches };
}
