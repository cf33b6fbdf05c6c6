import type { Page } from '../../page/parse.ts';
import { gatherFacts } from './facts.ts';
import type { Feature } from './feature.ts';
import { HINT_FEATURES } from './hint-features.ts';
import { PAGE_FEATURES } from './page-features.ts';
import { RECORD_FEATURES } from './record-features.ts';

/** Raise it when a feature is added, moved or changes its meaning, and run `npm run build:model`. */
export const FEATURE_VERSION = 2;

export const FEATURES: readonly Feature[] = [...RECORD_FEATURES, ...PAGE_FEATURES, ...HINT_FEATURES];

/** The features as they would be on a site whose addresses and markup say nothing. */
export const withoutHints = (features: number[]): number[] =>
  features.map((value, at) => (at < FEATURES.length - HINT_FEATURES.length ? value : 0));

/** Three decimals are all that matter, and keep stored vectors small and equal to fresh ones. */
const round = (value: number): number => Math.round(value * 1000) / 1000;

/** A page's layout as numbers from 0 to 1, in the order of `FEATURES`. */
export function pageFeatures(page: Page): number[] {
  const facts = gatherFacts(page);
  return FEATURES.map((feature) => round(feature.of(facts)));
}
