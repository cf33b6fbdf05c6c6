import { Tallies } from '../ml/tally.ts';
import type { SiteLink } from '../store/sites.ts';
import { termsOf } from '../topic/terms.ts';
import { type Hint, hintOf } from './link-hints.ts';

/** The chance that a link is on the path to a searchable form, before anything is learned. */
const PRIORS: Record<Hint, number> = {
  forum: 0.6,
  search: 0.6,
  collection: 0.45,
  section: 0.3,
  unknown: 0.12,
  housekeeping: 0.02,
  dated: 0.01,
};
/** What a page was worth that gave no form, but opened links that are worth trying. */
const HUB_REWARD = 0.3;
/** How many visits it takes to outweigh the prior: few for the same wording, more for one word of it. */
const WORDING_STRENGTH = 0.7;
const TERM_STRENGTH = 4;
/** Each page read in a directory lowers its other links by this share, which spreads the visits over the site. */
const CROWDING = 0.08;

interface Reading {
  hint: Hint;
  wording: string;
  terms: string[];
  directory: string;
}

/** Ranks the links inside a site by how likely they are to lead to a searchable form, and learns from the paths that did. */
export class LinkRanker {
  readonly #readings = new WeakMap<SiteLink, Reading>();
  #byWording = new Tallies();
  #byTerm = new Tallies();

  /** Learns anew from the links of each site, by key. */
  learn(sites: Iterable<ReadonlyMap<string, SiteLink>>): void {
    [this.#byWording, this.#byTerm] = [new Tallies(), new Tallies()];
    for (const links of sites) {
      const rewards = this.#rewards(links);
      for (const link of links.values()) {
        if (link.role !== 'menu' || link.state !== 'read') continue;
        const { wording, terms } = this.#read(link);
        this.#byWording.add(wording, rewards.get(link) ?? 0);
        for (const term of terms) this.#byTerm.add(term, rewards.get(link) ?? 0);
      }
    }
  }

  /** From 0 to 1. `visited` are the links of the same site that have been read. */
  rank(link: SiteLink, visited: SiteLink[]): number {
    const { hint, wording, terms, directory } = this.#read(link);
    const prior = PRIORS[hint];
    const byTerms = terms.reduce((sum, term) => sum + this.#byTerm.mean(term, prior, TERM_STRENGTH), prior);
    const chance = this.#byWording.mean(wording, byTerms / (terms.length + 1), WORDING_STRENGTH);
    const crowd = visited.filter((other) => this.#read(other).directory === directory).length;
    return chance / (1 + CROWDING * crowd);
  }

  leadsToForum(link: SiteLink): boolean {
    return this.#read(link).hint === 'forum';
  }

  #rewards(links: ReadonlyMap<string, SiteLink>): Map<SiteLink, number> {
    const rewards = new Map<SiteLink, number>();
    const parentOf = (link: SiteLink): SiteLink | undefined => links.get(link.parentKey ?? '');
    for (const link of links.values()) {
      const parent = parentOf(link);
      const isWorthTrying = link.role === 'menu' && PRIORS[this.#read(link).hint] >= PRIORS.unknown;
      if (parent && isWorthTrying && !rewards.has(parent)) rewards.set(parent, HUB_REWARD);
      for (let step = link.newForms > 0 ? link : undefined; step && rewards.get(step) !== 1; step = parentOf(step)) {
        rewards.set(step, 1);
      }
    }
    return rewards;
  }

  #read(link: SiteLink): Reading {
    const known = this.#readings.get(link);
    if (known) return known;
    const { pathname } = new URL(link.url);
    const terms = termsOf(link.anchor || pathname);
    const reading = {
      hint: hintOf(link.anchor, link.url),
      wording: terms.join(' '),
      terms: [...new Set(terms)],
      directory: pathname.replace(/[^/]*\/?$/, ''),
    };
    this.#readings.set(link, reading);
    return reading;
  }
}
