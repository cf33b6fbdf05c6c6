export type Mood = 'positive' | 'negative' | 'neutral';

export interface Member {
  id: number;
  name: string;
  joinedAt: number;
  postCount: number;
  signature: string | null;
}

export interface Board {
  id: number;
  parentId: number | null;
  title: string;
  description: string;
}

export interface DemoPost {
  id: number;
  author: Member;
  /** Milliseconds since 1970, in whole minutes, since some forums show no seconds. */
  time: number;
  /** The author's own words. An empty line parts paragraphs. */
  text: string;
  mood: Mood;
  quotes: { postId: number; author: string; text: string }[];
  isEdited: boolean;
}

export interface DemoThread {
  id: number;
  boardId: number;
  title: string;
  isSticky: boolean;
  postCount: number;
  lastTime: number;
  /** Counted from 0. */
  postAt(index: number): DemoPost;
}

export const postsOf = (thread: DemoThread, from = 0, to = thread.postCount): DemoPost[] =>
  Array.from({ length: Math.max(0, Math.min(to, thread.postCount) - from) }, (_, at) => thread.postAt(from + at));

/** Sentence frames of one language. They may hold {thing}, {brand}, {rival} and {n}. */
export interface Phrases extends Record<Mood, string[]> {
  language: 'en' | 'de';
  titles: string[];
  stickyTitle: string;
  openings: string[];
  questions: string[];
  signatures: string[];
}

/** What one forum talks about. Every brand and member is invented. */
export interface Subject {
  name: string;
  tagline: string;
  phrases: Phrases;
  /** The first is well liked, and opinion of the second turns sour over time. */
  brands: string[];
  members: string[];
  /** Five boards, then a sub-board each of the first and the second. */
  boards: { title: string; description: string; things: string[] }[];
  advice: string[];
}
