import * as z from 'zod';

export interface FormField {
  name: string;
  /** An input's type, or `select` or `textarea`. */
  type: string;
  label: string;
  /** The first choices of a `select`. */
  options?: string[];
}

const count = z.int().positive();

export const discoverySettingsSchema = z.object({
  /** When to stop exploring a site. */
  criteria: z.object({
    maxDepth: count,
    pagesPerDepth: count,
    formsPerDepth: count,
    barrenPerDepth: count,
    barrenPerSite: count,
  }),
  /** A SearXNG instance. */
  searchUrl: z.string().nullable(),
  /** The user runs the instance, or has its owner's leave, so its robots.txt does not bar the queries. */
  isOwnSearch: z.boolean(),
});
export type DiscoverySettings = z.infer<typeof discoverySettingsSchema>;
export type StopCriteria = DiscoverySettings['criteria'];

export const DEFAULT_CRITERIA: StopCriteria = {
  maxDepth: 3,
  pagesPerDepth: 20,
  formsPerDepth: 1,
  barrenPerDepth: 10,
  barrenPerSite: 18,
};

export type Criterion = 'SC1' | 'SC2' | 'SC3' | 'SC4' | 'SC5';
export type StopReason = Criterion | 'no-links';

export const CRITERIA: Record<Criterion, { setting: keyof StopCriteria; label: string; effect: string }> = {
  SC1: { setting: 'maxDepth', label: 'Greatest depth', effect: 'go at most this many clicks from the home page' },
  SC2: { setting: 'pagesPerDepth', label: 'Pages at one depth', effect: 'read at most this many pages at each depth' },
  SC3: {
    setting: 'formsPerDepth',
    label: 'Enough forms at one depth',
    effect: 'leave a site once one depth has given this many searchable forms',
  },
  SC4: {
    setting: 'barrenPerDepth',
    label: 'Pages without a form at one depth',
    effect: 'go one deeper after this many pages without a new form',
  },
  SC5: {
    setting: 'barrenPerSite',
    label: 'Pages without a form in all',
    effect: 'leave a site after this many pages without a new form',
  },
};

export const STOP_WORDS: Record<StopReason, string> = {
  SC1: 'Reached the greatest depth',
  SC2: 'Read the most pages for a depth',
  SC3: 'Found enough forms',
  SC4: 'Too many pages without a form at a depth',
  SC5: 'Too many pages without a form',
  'no-links': 'No promising link was left',
};

export type SiteState = 'waiting' | 'judging' | 'exploring' | 'explored' | 'off-topic' | 'failed';

export interface Site {
  id: number;
  /** The host, without "www.". */
  name: string;
  /** The page by which it is first entered, and the page that linked there (null for a seed). */
  url: string;
  fromUrl: string | null;
  title: string;
  state: SiteState;
  queue: 'seed' | 'high' | 'low';
  rank: number;
  frequency: number;
  score: number | null;
  stop: StopReason | null;
  problem: string | null;
}

export interface ListedSite extends Site {
  pages: number;
  forms: number;
}

export interface FoundForm {
  topic: string;
  site: string;
  pageUrl: string;
  action: string;
  method: string;
  fields: FormField[];
}

export interface FoundForum {
  topic: string;
  site: string;
  title: string;
  entryUrl: string;
  /** Where it was met. */
  pageUrl: string;
}

export interface DiscoveryCounts {
  pages: number;
  sites: number;
  visited: number;
  relevant: number;
  forms: number;
  forums: number;
}
