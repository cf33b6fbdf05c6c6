import type { Marked } from './corpus.ts';

/** A page or a site that scores this much is on the topic. */
export const RELEVANT_FROM = 0.5;
/** A link that scores less is discarded: about one in twenty such links would lead to the topic. */
export const FRONTIER_FROM = 0.05;
/** The open web has no end, so a run always has a limit. */
export const DEFAULT_PAGE_LIMIT = 1000;

export interface TopicDraft {
  name: string;
  /** Words or phrases. */
  words: string[];
  seeds: string[];
}

export interface Topic extends TopicDraft {
  id: number;
}

export interface TopicCounts {
  /** Pages fetched from the topic's own frontier, and how many of those are relevant. */
  fetched: number;
  harvested: number;
  /** Relevant pages, whichever topic fetched them. */
  kept: number;
  waiting: number;
  discarded: number;
}

export interface TopicPage {
  id: number;
  url: string;
  title: string;
  excerpt: Marked;
  score: number;
  mark: boolean | null;
}

/** `refused` holds the links that failed, or that are never followed. */
export const LINK_LISTS = ['frontier', 'discarded', 'refused'] as const;
export type LinkList = (typeof LINK_LISTS)[number];

/** The last row seen of a list that is ordered by score. */
export interface ScoreCursor {
  score: number;
  key: string | number;
}

export interface TopicLink {
  url: string;
  anchor: string;
  score: number;
  reason: string;
}

export interface PlacedLink {
  url: string;
  anchor: string;
  /** Where the anchor starts in the main text; -1 in a menu, a footer or other furniture. */
  at: number;
}

export interface MainText {
  title: string;
  /** One line for each block. */
  text: string;
  /** Every link that the page lets a crawler follow. */
  links: PlacedLink[];
}
