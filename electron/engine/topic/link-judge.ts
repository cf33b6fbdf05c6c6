import { explain, probability } from '../ml/linear.ts';
import { Tallies, Tally } from '../ml/tally.ts';
import type { PageJudge } from './page-judge.ts';
import type { KnownPage, Mention, PageMemory, Target } from './page-memory.ts';
import type { FeaturesOf } from './weights.ts';

/** Terms on each side of a link: about its sentence. */
const CONTEXT_TERMS = 10;
/** Links on each side of a link that tend to be of its kind, as in a list. */
const NEIGHBOURS = 2;
/** A link in every page's menu is no better known after this many sightings. */
const MAX_MENTIONS = 24;

type Reasons = Partial<Record<keyof FeaturesOf<'link'>, string>>;

const MERITS: Reasons = {
  wordInAnchor: 'a topic word is in the link',
  wordsNearby: 'topic words stand around it',
  anchorOdds: 'its words are typical of relevant pages',
  contextOdds: 'the text around it fits the topic',
  relevantParents: 'relevant pages link to it',
  neighbours: 'the links beside it led to relevant pages',
  siblings: 'other links on its page led to relevant pages',
  traits: 'links like it led to relevant pages',
};
const FLAWS: Reasons = {
  inFurniture: 'it stands in a menu or footer',
  anchorIsCommon: 'its words are common on pages off the topic',
  neighbours: 'the links beside it led off the topic',
  traits: 'links like it led off the topic',
  contextOdds: 'the text around it is about something else',
};
/** Less than this, in log-odds, is not worth naming as a reason. */
const MIN_REASON_WEIGHT = 0.4;

/** The folder that a page is in, or the script that makes it. */
const placeOf = (url: string): string =>
  url.includes('?') ? url.slice(0, url.indexOf('?')) : url.slice(0, url.lastIndexOf('/', url.length - 2));

/** What a link shares with others whose pages may be known already. */
function traitsOf({ from, position, anchor, anchorTerms, target }: Mention): string[] {
  const shape = anchor
    .replace(/\p{Lu}\p{Ll}*/gu, 'A')
    .replace(/\p{Ll}+/gu, 'a')
    .replace(/\d+/g, '0');
  const traits = [`place ${placeOf(target.url)}`, `shape ${shape.slice(0, 5)}`];
  if (position < 0) return traits;
  return [...traits, `after ${from.terms[position - 1]}`, `before ${from.terms[position + anchorTerms.length]}`];
}

/** Says how likely a link is to lead to a page about one topic, before it is fetched. */
export class LinkJudge {
  readonly #pages: PageJudge;
  readonly #memory: PageMemory;
  readonly #outcomeOf: (target: Target) => number | undefined;
  readonly #traitsOf = new WeakMap<Mention, string[]>();
  #byTrait = new Tallies();
  #byParent = new Tallies<KnownPage>();
  #meanScore = 0;

  /** `outcomeOf` gives the score of what a link led to, if that is known. By default it is that of the page. */
  constructor(pages: PageJudge, memory: PageMemory, outcomeOf?: (target: Target) => number | undefined) {
    this.#outcomeOf =
      outcomeOf ??
      (({ key }) => {
        const page = memory.pages.get(key);
        return page && pages.score(page);
      });
    this.#pages = pages;
    this.#memory = memory;
  }

  /** Learns from where the remembered links turned out to lead. */
  learn(): void {
    [this.#byTrait, this.#byParent] = [new Tallies(), new Tallies()];
    const all = new Tally();
    for (const target of this.#memory.targets.values()) {
      const score = this.#outcomeOf(target);
      if (score === undefined) continue;
      const mentions = target.mentions.slice(0, MAX_MENTIONS);
      all.add(score);
      for (const mention of mentions) {
        this.#byParent.add(mention.from, score);
        for (const trait of this.#traits(mention)) this.#byTrait.add(trait, score, 1 / mentions.length);
      }
    }
    this.#meanScore = all.mean(0, 1);
  }

  /** The score, from 0 to 1, and what weighed most for it and against it. */
  judge(target: Target): { score: number; merit: string; flaw: string } {
    const [weights, features] = [this.#pages.weights.link, this.features(target)];
    const parts = explain(weights, features).filter(({ weight }) => Math.abs(weight) > MIN_REASON_WEIGHT);
    const merit = parts.find(({ feature, weight }) => weight > 0 && MERITS[feature]);
    const flaw = parts.findLast(({ feature, weight }) => weight < 0 && FLAWS[feature]);
    return {
      score: probability(weights, features),
      merit: (merit && MERITS[merit.feature]) ?? 'little speaks against it',
      flaw: (flaw && FLAWS[flaw.feature]) ?? 'too little in or around it points to the topic',
    };
  }

  features(target: Target): FeaturesOf<'link'> {
    const { words, terms } = this.#pages;
    const { vocabulary } = this.#memory;
    const mentions = target.mentions.slice(-MAX_MENTIONS);
    const mean = (value: (mention: Mention) => number): number =>
      mentions.reduce((sum, mention) => sum + value(mention), 0) / (mentions.length || 1);
    const own = mentions.findLast(({ anchorTerms }) => anchorTerms.length > 0)?.anchorTerms ?? target.urlTerms;
    const overOwn = (value: (term: string) => number): number =>
      own.reduce((sum, term) => sum + value(term), 0) / (own.length || 1);
    const parent = mean(({ from }) => this.#pages.score(from));
    const lift = (tally: Tally | undefined, strength: number): number =>
      tally ? tally.mean(this.#meanScore, strength) - this.#meanScore : 0;
    const neighbours = new Tally();
    for (const mention of mentions) this.#tallyNeighbours(mention, neighbours);

    return {
      wordInAnchor: Number(words.find(own).length + words.find(target.urlTerms).length > 0),
      anchorOdds: overOwn((term) => terms.odds(vocabulary.get(term))),
      anchorIsCommon: Math.sqrt(Math.min(1, ...own.map((term) => terms.shareOfOthers(vocabulary.get(term))))),
      wordsNearby: mean((mention) => this.#wordsNear(mention)),
      contextOdds: mean((mention) => this.#contextOdds(mention)),
      relevantParents: Math.log1p(parent * mentions.length),
      neighbours: lift(neighbours, 1),
      siblings: mean(({ from }) => lift(this.#byParent.get(from), 2)),
      traits: mean((mention) =>
        this.#traits(mention).reduce((sum, trait) => sum + lift(this.#byTrait.get(trait), 3), 0),
      ),
      isEarly: mean(({ position }) => (position < 0 ? 0 : 1 / (1 + position / 20))),
      crowd: mean(({ from }) => Math.log1p(from.mentions.length / 20)),
      inFurniture: mean(({ position }) => Number(position < 0)),
    };
  }

  #traits(mention: Mention): string[] {
    const traits = this.#traitsOf.get(mention) ?? traitsOf(mention);
    this.#traitsOf.set(mention, traits);
    return traits;
  }

  #contextOdds({ from, position, anchorTerms }: Mention): number {
    if (position < 0) return 0;
    const end = Math.min(from.sequence.length, position + anchorTerms.length + CONTEXT_TERMS);
    let sum = 0;
    for (let i = Math.max(0, position - CONTEXT_TERMS); i < end; i++) sum += this.#pages.terms.odds(from.sequence[i]);
    return sum / (2 * CONTEXT_TERMS + anchorTerms.length);
  }

  /** Topic words around a link, the nearer the more. */
  #wordsNear({ from, position, anchorTerms }: Mention): number {
    let nearness = 0;
    for (const hit of position < 0 ? [] : this.#pages.hitsOn(from)) {
      const distance = Math.max(position - hit.position, hit.position - position - anchorTerms.length + 1);
      if (distance > 0 && distance <= 2 * CONTEXT_TERMS) nearness += 1 / (1 + distance / 4);
    }
    return Math.log1p(nearness);
  }

  #tallyNeighbours({ from, index, position }: Mention, tally: Tally): void {
    for (const other of from.mentions.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)) {
      const score = other.index === index ? undefined : this.#outcomeOf(other.target);
      if (score !== undefined) tally.add(score, 1 / (1 + Math.abs(other.position - position) / 6));
    }
  }
}
