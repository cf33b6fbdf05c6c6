import type { TopicDraft } from '../../../shared/topics.ts';
import { probability } from '../ml/linear.ts';
import { Tally } from '../ml/tally.ts';
import { type KnownPage, LEAD_TERMS, type PageMemory } from './page-memory.ts';
import { TermModel } from './term-model.ts';
import { type Hit, WordFinder } from './terms.ts';
import { type FeaturesOf, TOPIC_WEIGHTS, type TopicWeights } from './weights.ts';

/** Each round learns terms from the last round's scores. More rounds drift away from the user's words. */
const ROUNDS = 2;
/** Learned terms count for half once this many relevant pages stand behind them. */
const HALF_TRUST_PAGES = 3;
/** Added to a text's length, so that one word on a nearly empty page is no high density. */
const LENGTH_PRIOR = 60;
/** A long list of words is not expected on one page. */
const ENOUGH_WORDS = 7;
/** A learned word is shown if it is about twice as common on relevant pages. */
const TELLING_ODDS = 0.7;

/** Pushes a score towards 0 or 1. Left as they are, the middling scores of relevant pages would teach against them. */
function asLabel(score: number): number {
  return score ** 2 / (score ** 2 + (1 - score) ** 2);
}

/** Says how likely a page is to be about one topic: first by the user's words, then by what such pages have in common. */
export class PageJudge {
  readonly weights: TopicWeights;
  readonly words: WordFinder;
  /** The user's verdicts, by page key. They overrule the score, and are learned from. */
  readonly marks = new Map<string, boolean>();
  terms = new TermModel(new Map(), 0);
  readonly #memory: PageMemory;
  readonly #hits = new WeakMap<KnownPage, Hit[]>();
  #scores = new Map<KnownPage, number>();
  #typicalLikeness = 1;

  constructor({ name, words }: TopicDraft, memory: PageMemory, weights = TOPIC_WEIGHTS) {
    this.weights = weights;
    this.words = new WordFinder([...words, name]);
    this.#memory = memory;
  }

  /** From 0 to 1. */
  score(page: KnownPage): number {
    const score = this.#markOf(page) ?? this.#scores.get(page) ?? this.#judge(page);
    if (this.#memory.pages.get(page.key) === page) this.#scores.set(page, score);
    return score;
  }

  /** Learns anew from every remembered page. */
  learn(): void {
    const pages = [...this.#memory.pages.values()];
    const scoreAll = (judge: (page: KnownPage) => number): Map<KnownPage, number> =>
      new Map(pages.map((page) => [page, this.#markOf(page) ?? judge(page)]));
    this.#scores = scoreAll((page) => probability(this.weights.words, this.wordFeatures(page)));
    for (let round = 0; round < ROUNDS; round++) {
      this.terms = new TermModel(
        new Map(pages.map((page) => [page, asLabel(this.score(page))])),
        this.#memory.vocabulary.size,
      );
      const likeness = new Tally();
      const compared = new Map(pages.map((page) => [page, this.terms.compare(page)]));
      for (const [page, { toRelevant }] of compared) likeness.add(toRelevant, this.#scores.get(page));
      this.#typicalLikeness = likeness.mean(0.2, 1);
      this.#scores = scoreAll((page) => this.#judge(page, compared.get(page)));
    }
  }

  learnedWords(count: number): string[] {
    const { vocabulary, spellings } = this.#memory;
    return [...vocabulary]
      .filter(([term, id]) => this.terms.odds(id) > TELLING_ODDS && /\p{L}{2}/u.test(term))
      .filter(([term]) => this.words.find([term]).length === 0)
      .sort((a, b) => this.terms.salience(b[1]) - this.terms.salience(a[1]))
      .slice(0, count)
      .map(([term, id]) => (spellings[id] ?? term).toLowerCase());
  }

  hitsOn(page: KnownPage): Hit[] {
    const hits = this.#hits.get(page) ?? this.words.find(page.terms);
    this.#hits.set(page, hits);
    return hits;
  }

  wordFeatures(page: KnownPage): FeaturesOf<'words'> {
    const hits = this.hitsOn(page);
    const distinct = new Set(hits.map(({ word }) => word)).size;
    const firstAt = this.words.find(page.titleTerms).length > 0 ? 0 : (hits[0]?.position ?? Number.POSITIVE_INFINITY);
    return {
      density: Math.log1p((100 * hits.length) / (page.terms.length + LENGTH_PRIOR)),
      variety: Math.sqrt(Math.min(1, distinct / Math.min(this.words.size || 1, ENOUGH_WORDS))),
      earliness: 1 / (1 + firstAt / LEAD_TERMS),
    };
  }

  features(page: KnownPage, compared = this.terms.compare(page)): FeaturesOf<'page'> {
    const trust = this.terms.relevantCount / (this.terms.relevantCount + HALF_TRUST_PAGES);
    const twins = new Tally();
    for (const { page: twin, likeness } of this.#memory.twinsOf(page)) {
      const score = this.#scores.get(twin);
      if (score !== undefined) twins.add(asLabel(score), likeness);
    }
    return {
      ...this.wordFeatures(page),
      likeRelevant: trust * (Math.min(1.5, compared.toRelevant / this.#typicalLikeness) - 0.7),
      termOdds: trust * Math.tanh(compared.odds * 2),
      leadOdds: trust * Math.tanh(compared.leadOdds * 2),
      twins: trust * (twins.mean(0.4, 0.1) - 0.4),
      length: Math.log1p(Math.min(page.terms.length, 1000) / 200),
    };
  }

  #judge(page: KnownPage, compared = this.terms.compare(page)): number {
    return probability(this.weights.page, this.features(page, compared));
  }

  #markOf(page: KnownPage): number | undefined {
    const mark = this.marks.get(page.key);
    return mark === undefined ? undefined : Number(mark);
  }
}
