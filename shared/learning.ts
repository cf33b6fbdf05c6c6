import type { Agreement } from './agreement.ts';
import type { PageType } from './page.ts';
import type { RuleName } from './recipe.ts';

export const LEARN_STEPS = ['entry', 'boards', 'threads', 'pagers', 'rules'] as const;
export type LearnStep = (typeof LEARN_STEPS)[number];

export const LEARN_STEP_TITLES: Record<LearnStep, string> = {
  entry: "Finding the forum's home",
  boards: 'Reading boards',
  threads: 'Reading threads',
  pagers: 'Following pagers',
  rules: 'Testing the rules',
};

/** Under this, a rule's confidence is worth a warning. */
export const LOW_CONFIDENCE = 0.6;

/** Sent when a step begins, and before each page is fetched. */
export interface LearnProgress {
  step: LearnStep;
  /** The page being read; null when a step begins. */
  url: string | null;
  /** Pages asked for so far. */
  requests: number;
}

export interface RuleEvidence {
  /** Links that the rule matches, with their text. */
  examples: { url: string; text: string }[];
  /** How many of the distinct links seen it matches. */
  matches: number;
  /** Of the pages read that it matches, those that were of the right kind and those that were not. */
  votes: { for: number; against: number };
  /** The same, counting only pages first read after the rule was written. */
  fresh: { passed: number; failed: number };
}

/** Why learning decided as it did. Plain JSON. */
export interface Evidence {
  entry: { url: string; reason: string };
  rules: Record<RuleName, RuleEvidence>;
  /** The pages read, in order, and what each was taken for. */
  samples: { url: string; title: string; type: PageType }[];
  /** Links seen on those pages, matched or not, to try an edited rule on. */
  knownUrls: string[];
  /** How well the post template read its samples, from 0 to 1; null without a template. */
  templateConfidence: number | null;
  /** How the sampled threads, as the template reads them, agree with the lists. Version 1 stored none. */
  agreement?: Agreement;
  requests: number;
  /** What the user should check, a sentence each. */
  warnings: string[];
  /** How many thread pages were at hand when the template was last learned. Missing unless this project learned it. */
  templatePages?: number;
  /** True from when a crawl changes the template until it has read the stored pages again. */
  isRereadDue?: boolean;
}
