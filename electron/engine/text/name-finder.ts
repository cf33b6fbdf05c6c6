import type { Span } from '../../../shared/corpus.ts';
import { DROPPED_LETTERS, NAME_ENDINGS } from '../words/name-endings.ts';
import { isCommonWord } from './common-words.ts';
import { termsOf } from './index-terms.ts';

/** A word, or one character of a script without spaces. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}';
const WORD = new RegExp(`[${UNSPACED}]\\p{M}*|[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]+`, 'gv');
/** What may stand between the words of a name: "Ann Lee", "ann_lee", "A. Lee", "ann+lee" in an address. */
const GAP = /^[^\p{L}\p{N}\n]{0,3}$/u;
/** Where a name that has no letter may start: after "@", or at an emoji. */
const SIGNS = /(?<=@)[^\p{L}\p{N}\s]{1,32}|\p{ExtPict}[^\p{L}\p{N}\s@]{1,31}/gu;
const MAX_ENDING = 4;
/** A shorter name with an ending is most often another word. */
const LEAST_STEM = 4;
/** A capital or a digit inside a word shows where the name ends and its ending begins: "TomHs". */
const MARKED_ENDING = /(?<=..[\p{Lu}\d])\p{Ll}{1,3}$/u;

/** Two names that give the same are one. */
export const plainName = (name: string): string => name.normalize('NFKC').trim().toLowerCase();

export const wordsOfName = (name: string): string[] => name.match(WORD) ?? [];
const keyOf = (word: string): string => (/^\w+$/.test(word) ? word.toLowerCase() : termsOf(word).join(''));

/** The keys by which a name is found: its words, and the same run together. `starts` are its first words. */
export function keysOfName(name: string): { whole: string[]; starts: string[] } {
  const words = wordsOfName(name).map(keyOf);
  if (words.length === 0) return { whole: [name.trim()], starts: [] };
  const joined = words.join('');
  const isJoinable = words.length > 1 && joined.length >= LEAST_STEM && !isCommonWord(joined);
  return {
    whole: [words.join(' '), ...(isJoinable ? [joined] : [])],
    starts: words.slice(1).map((_, at) => words.slice(0, at + 1).join(' ')),
  };
}

/** Gives what a key stands for, null for the first words of a longer name, or else undefined. */
export type NameLookup<Named> = (key: string) => Named | null | undefined;

export interface FoundName<Named> extends Span {
  named: Named;
}

/** The name that a word is an inflection of, and how many characters of the word it takes. */
function inflected<Named>(lookUp: NameLookup<Named>, before: string, word: string): [Named, number] | undefined {
  const marked = MARKED_ENDING.exec(word)?.index;
  const stem = marked && lookUp(before + keyOf(word.slice(0, marked)));
  if (stem) return [stem, marked];
  const key = keyOf(word);
  const isCapitalised = /^\p{Lu}/u.test(word);
  for (let length = 1; length <= MAX_ENDING; length++) {
    const ending = key.slice(-length);
    if (!NAME_ENDINGS.has(ending)) continue;
    const bare = before + key.slice(0, -length);
    // The lists of common words hold common first names, with their endings.
    const isSure = isCapitalised && (ending === 's' || ending > 'z');
    if (bare.length < LEAST_STEM - Number(isSure)) return undefined;
    const whole = lookUp(bare);
    const named = whole || (isCapitalised && DROPPED_LETTERS.map((letter) => lookUp(bare + letter)).find(Boolean));
    if (named && (isSure || before || !isCommonWord(word))) return [named, word.length - length];
  }
  return undefined;
}

function longestAt<Named>(
  text: string,
  words: RegExpExecArray[],
  first: number,
  lookUp: NameLookup<Named>,
): FoundName<Named> | undefined {
  const start = words[first]?.index ?? 0;
  let found: FoundName<Named> | undefined;
  let before = '';
  let end = 0;
  for (let at = first, word = words[at]; word; word = words[++at]) {
    if (at > first && !GAP.test(text.slice(end, word.index))) break;
    const key = before + keyOf(word[0]);
    const exact = lookUp(key);
    const [named, length = 0] = exact ? [exact, word[0].length] : (inflected(lookUp, before, word[0]) ?? []);
    if (named) found = { named, start, end: word.index + length };
    if (exact === undefined) break;
    before = `${key} `;
    end = word.index + word[0].length;
  }
  return found;
}

function* namesOfSigns<Named>(text: string, lookUp: NameLookup<Named>): Generator<FoundName<Named>> {
  for (const { 0: signs, index: start } of text.matchAll(SIGNS)) {
    for (let length = signs.length; length > 0; length--) {
      const named = lookUp(signs.slice(0, length));
      if (!named) continue;
      yield { named, start, end: start + length };
      break;
    }
  }
}

/** Finds any of many names in one pass, whatever their case, accents, joining signs and endings. The longest wins. */
export function findNames<Named>(text: string, lookUp: NameLookup<Named>): FoundName<Named>[] {
  const words = [...text.matchAll(WORD)];
  const found: FoundName<Named>[] = [];
  words.forEach(({ index }, first) => {
    const name = index < (found.at(-1)?.end ?? 0) ? undefined : longestAt(text, words, first, lookUp);
    if (name) found.push(name);
  });
  return [...found, ...namesOfSigns(text, lookUp)].sort((a, b) => a.start - b.start);
}

/** Many names, to be found in texts. */
export class NameFinder {
  readonly #names = new Map<string, string[] | null>();

  constructor(names: Iterable<string>) {
    for (const name of names) {
      const { whole, starts } = keysOfName(name);
      for (const key of starts) if (!this.#names.has(key)) this.#names.set(key, null);
      for (const key of whole) this.#names.set(key, [...(this.#names.get(key) ?? []), name]);
    }
  }

  /** Of names that are spelled alike, it gives the one that is written, or else the first. */
  find(text: string): FoundName<string>[] {
    return findNames(text, (key) => this.#names.get(key)).map(({ named, start, end }) => ({
      named: named.find((name) => text.startsWith(name, start)) ?? named[0] ?? '',
      start,
      end,
    }));
  }
}
