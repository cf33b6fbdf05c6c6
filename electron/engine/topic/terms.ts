/** Scripts that put no space between words, or that join particles to them. */
const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
const TOKEN = new RegExp(`([${UNSPACED}]+)|[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]+`, 'gv');
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'v');
/** Cutting words short is a stemmer for every language that inflects at the end. */
const STEM_LENGTH = 6;
/** A shorter stem begins too many other words. */
const MIN_PREFIX_LENGTH = 4;

export interface Token {
  term: string;
  word: string;
  /** Where it starts in the text. */
  at: number;
}

function stem(word: string): string {
  const lower = word.toLowerCase();
  const plain = /^[a-z]*$/.test(lower) ? lower : lower.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return plain.replace(/(?<=..[^s])s$|(?<=...)[аеиоуыьюя]$/, '').slice(0, STEM_LENGTH);
}

/** The stems of a text's words. Unspaced scripts give overlapping pairs of characters. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: word, 1: unspaced, index: at } of text.matchAll(TOKEN)) {
    if (!unspaced) {
      tokens.push({ term: stem(word), word, at });
      continue;
    }
    const characters = [...unspaced];
    for (let i = 0; i < Math.max(1, characters.length - 1); i++) {
      const pair = characters.slice(i, i + 2).join('');
      tokens.push({ term: pair, word: pair, at: at + i });
    }
  }
  return tokens;
}

export const termsOf = (text: string): string[] => tokenize(text).map(({ term }) => term);

/** The words of a URL's path and query. */
export function urlTerms(url: string): string[] {
  const rest = url.replace(/^https?:\/\/[^/]*/, '');
  try {
    return termsOf(decodeURIComponent(rest));
  } catch {
    return termsOf(rest);
  }
}

function matcherFor(wanted: string): (term: string) => boolean {
  if (HAS_UNSPACED.test(wanted)) return (term) => term.includes(wanted);
  return wanted.length >= MIN_PREFIX_LENGTH ? (term) => term.startsWith(wanted) : (term) => term === wanted;
}

export interface Hit {
  /** The index of the term at which the word or phrase starts. */
  position: number;
  /** Which word or phrase. */
  word: number;
}

/** Finds a topic's words and phrases, inflected or not, in a run of terms. */
export class WordFinder {
  readonly #phrases: ((term: string) => boolean)[][];

  constructor(words: string[]) {
    const distinct = new Map(words.map(termsOf).map((terms) => [terms.join(' '), terms]));
    this.#phrases = [...distinct.values()].filter((terms) => terms.length > 0).map((terms) => terms.map(matcherFor));
  }

  get size(): number {
    return this.#phrases.length;
  }

  find(terms: string[]): Hit[] {
    const hits: Hit[] = [];
    for (let position = 0; position < terms.length; position++) {
      const word = this.#phrases.findIndex((phrase) => phrase.every((fits, i) => fits(terms[position + i] ?? '')));
      if (word >= 0) hits.push({ position, word });
    }
    return hits;
  }
}
