import { countOf } from './format.ts';

/** What stands in for an erased member's name, and for their words. */
export const ERASED = '[erased]';
export const ERASED_POST = '[erased post]';

/** What erasing a member removes, or has removed. */
export interface Erasure {
  forum: string;
  /** The name, and any others that the same account has written under. */
  names: string[];
  /** How many profiles have written under it. */
  accounts: number;
  posts: number;
  /** The threads in which nobody else wrote. */
  threads: number;
  files: number;
  /** Others' posts that quote them, and those that only name them. */
  quotingPosts: number;
  namingPosts: number;
  /** True if the name is an ordinary word too, which then stays in running text. */
  isAlsoWord: boolean;
  /** Addresses of threads that hold the name. They stay, since updates need them. */
  addresses: number;
}

export const removedLines = (erasure: Erasure): string[] => [
  `${countOf(erasure.posts, 'post')}, with any earlier versions`,
  ...(erasure.threads > 0 ? [`${countOf(erasure.threads, 'thread')} in which nobody else wrote`] : []),
  ...(erasure.files > 0 ? [countOf(erasure.files, 'saved file')] : []),
  ...(erasure.quotingPosts > 0 ? [`their quoted words in ${countOf(erasure.quotingPosts, 'post')} of others`] : []),
  `their name in ${erasure.namingPosts > 0 ? `${countOf(erasure.namingPosts, 'more post')}, and in ` : ''}titles and lists`,
  'all of this in the saved pages and the search index',
];

export const erasureWarnings = ({ names, accounts, isAlsoWord, addresses }: Erasure): string[] =>
  [
    names.length > 1 && `This includes what they wrote as ${names.slice(1).join(', ')}.`,
    accounts > 1 && `${accounts} accounts have written under this name, and this includes all of them.`,
    isAlsoWord && 'The name is also an ordinary word here. It stays in running text where it may be that word.',
    addresses > 0 && `The name stays in the address of ${countOf(addresses, 'thread')}, which updates need.`,
    'Exports and copies of the project that were made before are not changed.',
  ].flatMap((line) => line || []);
