import type { ThreadSample } from '../../electron/engine/page/posts/sample.ts';

export interface TruePost {
  /** Its own letters and digits. */
  words: string;
  /** What may be in its text or not, such as a picture's caption. */
  optional?: string;
  /** Each right spelling; none if it is not known. */
  authors: string[];
  times: number[];
  /** Where only the time as shown is known. */
  shownTime?: string;
  id?: string;
}

export interface TruePage extends Omit<ThreadSample, 'page'> {
  url: string;
  html: string;
  titles: string[];
  board?: string;
  posts: TruePost[];
}

export interface TrueSite {
  name: string;
  /** Where its truth is from. Figures are reported for each. */
  source: 'wild' | 'recorded' | 'saved' | 'made';
  pages: TruePage[];
}

export const bare = (text: string | null | undefined): string =>
  (text ?? '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
