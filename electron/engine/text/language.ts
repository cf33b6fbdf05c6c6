import { resourcePath } from '../paths.ts';
import { hashNgram, LANGUAGE_TABLE_FILE, type LanguageTable, readLanguageTable } from './language-table.ts';
import { englishLexicon } from './lexicon.ts';

/** About thirty words. More hardly ever changes the answer. */
const SAMPLE_CHARACTERS = 200;
/** ELD's n-grams: four bytes long, three bytes apart, and stored less the least weight that any has. */
const NGRAM_BYTES = 4;
const NGRAM_STRIDE = 3;
const BASE_WEIGHT = 53;
/**
 * A few words fit many languages about equally well ("Super!", "Not bad"). Then the languages that most forums are
 * written in go first, by a part of one n-gram's weight (about 200).
 */
const HEAD_STARTS: [string, number][] = [
  ['en', 90],
  ['de', 30],
  ['es', 30],
  ['fr', 30],
  ['ru', 30],
];
/** In a text of at most `FEW_WORDS`, each word of the English lexicon counts for English too. */
const LEXICON_WORD_WEIGHT = 120;
const FEW_WORDS = 8;
/** Shorter words of the lexicon are common words elsewhere too: "die", "war", "bad". */
const LEXICON_WORD_LETTERS = 4;

/** Addresses, mentions, tags and codes belong to no language. */
const NOT_PROSE = /(?<!\S)(?:[@#]|www\.|[\x21-\x7e]*?(?:[\d@_]|:\/\/))[\x21-\x7e]*|https?:[\x21-\x7e]+/g;
const NOT_LETTERS =
  /[^a-z'\u0080-\uffff]+|[\ufe00-\ufe0f\u0080-\u00bf\u2000-\u2bff\u3001-\u303f\ud800-\udfff\uff00-\uff20]+/g;
const BEYOND_ASCII = /[^ -~]/;
const SPACE = 0x20;

/** Scripts whose n-grams are too many for the table to hold those of a short post. Kana comes first: Japanese has both. */
const SCRIPT_LANGUAGES: [RegExp, string][] = [
  [/[\u3041-\u30fa]/, 'ja'],
  [/[\uac00-\ud7a3]/, 'ko'],
  [/[\u3400-\u9fff]/, 'zh'],
];
const IDEOGRAPHIC = /[\u3041-\u30fa\u3400-\u9fff\uac00-\ud7a3]/g;
/** One such character says about as much as this many Latin letters. */
const LETTERS_PER_IDEOGRAPH = 4;

let table: LanguageTable | undefined;
const encoder = new TextEncoder();
const bytes = new Uint8Array(3 * SAMPLE_CHARACTERS);

function addWeights({ hashes, starts, pairs }: LanguageTable, hash: number, scores: number[]): void {
  let low = 0;
  let high = hashes.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((hashes[middle] as number) < hash) low = middle + 1;
    else high = middle;
  }
  if (hashes[low] !== hash) return;
  for (let at = starts[low] as number, end = starts[low + 1] as number; at < end; at += 2) {
    (scores[pairs[at] as number] as number) += (pairs[at + 1] as number) + BASE_WEIGHT;
  }
}

function scoreLanguages(known: LanguageTable, words: string): number[] {
  const scores = new Array<number>(known.languages.length).fill(0);
  const { written } = encoder.encodeInto(words, bytes);
  for (let start = 0, end = 0; start < written; start = ++end) {
    while (end < written && bytes[end] !== SPACE) end++;
    if (end === start) continue;
    for (let at = start; at + NGRAM_BYTES < end; at += NGRAM_STRIDE) {
      addWeights(known, hashNgram(bytes, at, at + NGRAM_BYTES, at === start, false), scores);
    }
    const lastAt = Math.max(start, end - NGRAM_BYTES);
    addWeights(known, hashNgram(bytes, lastAt, end, lastAt === start, true), scores);
  }
  return scores;
}

function ideographicLanguage(words: string): string | undefined {
  const ideographs = words.length - words.replace(IDEOGRAPHIC, '').length;
  if (ideographs * LETTERS_PER_IDEOGRAPH < words.length - ideographs) return undefined;
  return SCRIPT_LANGUAGES.find(([script]) => script.test(words))?.[1];
}

function lexiconWords(sample: string): number {
  const words = sample.split(/ +/, FEW_WORDS + 1);
  if (words.length > FEW_WORDS) return 0;
  return words.filter((word) => word.length >= LEXICON_WORD_LETTERS && englishLexicon().get(word)?.rating).length;
}

/** The words that a text's language is judged by, in lower case. Empty for a text of signs, numbers and addresses. */
const proseSample = (text: string): string =>
  text
    .slice(0, SAMPLE_CHARACTERS)
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(NOT_PROSE, ' ')
    .replace(NOT_LETTERS, ' ')
    .trim();

/** The ISO 639-1 code of a text's language, of sixty; null if nothing tells. */
export function languageOf(text: string): string | null {
  const sample = proseSample(text);
  const byScript = BEYOND_ASCII.test(sample) ? ideographicLanguage(sample) : undefined;
  if (byScript) return byScript;

  table ??= readLanguageTable(resourcePath(LANGUAGE_TABLE_FILE));
  const scores = scoreLanguages(table, sample);
  (scores[table.languages.indexOf('en')] as number) += lexiconWords(sample) * LEXICON_WORD_WEIGHT;
  for (const [language, headStart] of HEAD_STARTS) {
    const at = table.languages.indexOf(language);
    if (scores[at]) scores[at] += headStart;
  }
  const best = Math.max(...scores);
  return best > 0 ? (table.languages[scores.indexOf(best)] ?? null) : null;
}
