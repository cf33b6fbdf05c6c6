import type { Span } from '../../../shared/corpus.ts';
import { isCommonWord } from './common-words.ts';
import { termsOf } from './index-terms.ts';
import { NameFinder, wordsOfName } from './name-finder.ts';

/**
 * What a member's name means in running text: always the `name`; a `word`; or `both`, a word that is written in
 * lower case, so that a capital in mid-sentence tells the member.
 */
export type Usage = 'name' | 'both' | 'word';

/** A post that holds a name's words. It is foreign if the member never wrote in its thread. */
export interface NameSample {
  text: string;
  language: string | null;
  isForeign: boolean;
}

export interface NameEvidence {
  ownPosts: number;
  /** How many posts hold its words, of how many in all. */
  holders: number;
  allPosts: number;
  samples: NameSample[];
}

/** One or two letters, one character, or a number: found in any text by chance. */
const TOO_SHORT = /^(?:[a-z0-9]{1,2}|.|\d{1,4})$/u;
/** In this share of all posts, in this many at least, and in many times more than its owner wrote, it is the forum's subject. */
const EVERYWHERE = { share: 0.01, posts: 100, timesOwnPosts: 10 };
/** The share of its uses that must look like a word's, for one that the lists of common words have, or lack. */
const WORD_SHARE = { common: 0.2, rare: 0.5 };
/** A member is talked of in their absence about as often as they post, and any member this often. */
const LEAST_RARE_USES = 15;
/** These capitalise every noun. */
const CAPITALISING = ['de', 'lb'];
/** "Tom_H", "TomH" or "tom77": no word is written so. */
const HANDLE = /\p{L}[_\d]|\p{Ll}\p{Lu}/u;
/** Enough of what stands around a name to tell the middle of a sentence. */
const CONTEXT = 3;

export const isMentioned = (text: string, { start }: Span): boolean =>
  /(?<![\w.])[@＠]$/.test(text.slice(Math.max(0, start - 2), start));

/** In the languages of some posts, and English, which every forum borrows from. With no posts, in any language. */
export function isMadeOfCommonWords(name: string, posts?: NameSample[]): boolean {
  const languages = posts ? new Set(['en', ...posts.flatMap(({ language }) => language ?? [])]) : [''];
  const isSpaced = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u.test(name) && !HANDLE.test(name);
  const words = isSpaced ? wordsOfName(name) : [name];
  return [...languages].some((language) => words.every((word) => isCommonWord(word, language)));
}

/** A name is used where its owner writes, and a word anywhere. That holds in every language. */
export function usageOf(
  name: string,
  { ownPosts, holders, allPosts, samples }: NameEvidence,
  leastRareUses = LEAST_RARE_USES,
): Usage {
  if (wordsOfName(name).length === 0) return /\p{ExtPict}.*\p{ExtPict}/u.test(name) ? 'name' : 'word';
  if (TOO_SHORT.test(termsOf(name).join(''))) return 'word';
  if (holders === 0) return 'name';
  const finder = new NameFinder([name]);
  const uses = samples.flatMap(({ text, ...sample }) =>
    finder
      .find(text)
      .filter((span) => !isMentioned(text, span))
      .map(({ start, end }) => ({ ...sample, written: text.slice(start, end) })),
  );
  const plain = uses.filter(({ written }) => !HANDLE.test(written));
  const lower = plain.filter(({ written }) => /^\p{Ll}/u.test(written));
  const wordlike = plain.filter(
    ({ written, language, isForeign }) =>
      (isForeign && (!/^\p{Lu}/u.test(written) || CAPITALISING.includes(language ?? ''))) ||
      // Who is present in nearly every thread has few foreign ones.
      (/^\p{Lu}/u.test(name) && /^\p{Ll}/u.test(written) && lower.length > uses.length * (1 - WORD_SHARE.common)),
  );
  const share = wordlike.length / Math.max(1, uses.length);
  const isWord =
    holders > Math.max(EVERYWHERE.posts, allPosts * EVERYWHERE.share, ownPosts * EVERYWHERE.timesOwnPosts) ||
    (isMadeOfCommonWords(name, samples)
      ? share >= WORD_SHARE.common
      : share >= WORD_SHARE.rare && share * holders > Math.max(leastRareUses, ownPosts));
  if (!isWord) return 'name';
  return lower.length >= Math.max(1, wordlike.length / 2) ? 'both' : 'word';
}

/** Whether one place in a text means the member. In a title, capitals tell nothing. */
export function meansMember(usage: Usage, text: string, span: Span, isTitle = false): boolean {
  if (usage === 'name' || isMentioned(text, span)) return true;
  if (usage === 'word') return false;
  const written = text.slice(span.start, span.end);
  const isAmidSentence = /\p{Ll},? $/u.test(text.slice(Math.max(0, span.start - CONTEXT), span.start));
  const startsLongerName = /^ \p{Lu}\p{Ll}/u.test(text.slice(span.end, span.end + CONTEXT));
  return HANDLE.test(written) || (!isTitle && /^\p{Lu}\p{Ll}/u.test(written) && isAmidSentence && !startsLongerName);
}
