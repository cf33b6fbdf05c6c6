import { termsOf } from '../text/index-terms.ts';

/** A word, or one character of a script without spaces. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}';
const WORD = new RegExp(`[${UNSPACED}]\\p{M}*|[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]+`, 'gv');
/** What may stand between the words of a name: "Ann Lee", "ann_lee", "A. Lee", "ann+lee" in an address. */
const GAP = /^[^\p{L}\p{N}\n]{0,3}$/u;

const keyOf = (word: string): string => (/^\w+$/.test(word) ? word.toLowerCase() : termsOf(word).join(''));

/** Finds any of many names in a text, whatever their case, accents and joining signs, in one pass. */
export class NameFinder {
  /** By their words. Null marks the first words of a longer name. */
  readonly #names = new Map<string, string[] | null>();

  add(name: string): void {
    let key = '';
    for (const word of name.match(WORD) ?? []) {
      key += ` ${keyOf(word)}`;
      if (!this.#names.has(key)) this.#names.set(key, null);
    }
    if (key) this.#names.set(key, [...(this.#names.get(key) ?? []), name]);
  }

  /** Replaces each name, the longest that fits first. */
  replace(text: string, replacementFor: (name: string) => string): string {
    const words = [...text.matchAll(WORD)];
    let result = '';
    let done = 0;
    words.forEach(({ index: start }, first) => {
      const found = start < done ? undefined : this.#longestAt(text, words, first);
      if (!found) return;
      const written = text.slice(start, found.end);
      const name = found.names.find((each) => each === written) ?? found.names[0] ?? written;
      result += text.slice(done, start) + replacementFor(name);
      done = found.end;
    });
    return result + text.slice(done);
  }

  #longestAt(text: string, words: RegExpExecArray[], first: number): { names: string[]; end: number } | undefined {
    let found: { names: string[]; end: number } | undefined;
    let key = '';
    let end = 0;
    for (let at = first, word = words[at]; word; word = words[++at]) {
      key += ` ${keyOf(word[0])}`;
      const names = this.#names.get(key);
      if (names === undefined || (at > first && !GAP.test(text.slice(end, word.index)))) break;
      end = word.index + word[0].length;
      if (names) found = { names, end };
    }
    return found;
  }
}
