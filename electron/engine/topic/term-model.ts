import { type KnownPage, LEAD_TERMS } from './page-memory.ts';

/** How many pages' worth of doubt a term's odds start with. */
const ODDS_PRIOR = 4;

/** Which terms tell the topic's pages from the others, learned from pages whose relevance is known or estimated. */
export class TermModel {
  /** The estimated number of relevant pages that it was learned from. */
  readonly relevantCount: number;
  readonly #otherCount: number;
  readonly #labels: ReadonlyMap<KnownPage, number>;
  readonly #onRelevant: Float32Array;
  readonly #onOthers: Float32Array;
  readonly #rarity: Float32Array;
  readonly #odds: Float32Array;
  readonly #relevantCentre: Float32Array;
  readonly #relevantNorm: number;

  /** `labels` gives each page's relevance, from 0 to 1. */
  constructor(labels: ReadonlyMap<KnownPage, number>, vocabularySize: number) {
    const vector = (): Float32Array => new Float32Array(vocabularySize);
    const add = (to: Float32Array, id: number, amount: number): void => {
      to[id] = (to[id] ?? 0) + amount;
    };
    this.#labels = labels;
    [this.#onRelevant, this.#onOthers] = [vector(), vector()];
    this.#relevantCentre = vector();
    this.relevantCount = [...labels.values()].reduce((sum, label) => sum + label, 0);
    this.#otherCount = labels.size - this.relevantCount;

    for (const [page, label] of labels) {
      for (const id of page.termIds) {
        add(this.#onRelevant, id, label);
        add(this.#onOthers, id, 1 - label);
      }
    }
    this.#rarity = this.#onRelevant.map((on, id) =>
      Math.log((labels.size + 1) / (on + (this.#onOthers[id] ?? 0) + 0.5)),
    );
    this.#odds = this.#onRelevant.map((_, id) => this.#logOdds(id, 0, 0));

    for (const [page, label] of labels) {
      const unit = this.#unitVector(page);
      for (let i = 0; i < unit.length; i++) {
        add(this.#relevantCentre, page.termIds[i] ?? 0, label * (unit[i] ?? 0));
      }
    }
    this.#relevantNorm = squaredLength(this.#relevantCentre);
  }

  /** Above 0 for a term that is commoner on relevant pages than on others. */
  odds(id: number | undefined): number {
    return this.#odds[id ?? -1] ?? 0;
  }

  /** The share of the other pages that use a term. */
  shareOfOthers(id: number | undefined): number {
    return (this.#onOthers[id ?? -1] ?? 0) / (this.#otherCount + 1);
  }

  /** How much a term says of the topic: its odds, for a term that many relevant pages use. */
  salience(id: number): number {
    return this.odds(id) * (this.#relevantCentre[id] ?? 0);
  }

  /** A page's cosine with the relevant pages, and the mean odds of its terms and of its lead. It never vouches for itself. */
  compare(page: KnownPage): { toRelevant: number; odds: number; leadOdds: number } {
    const label = this.#labels.get(page);
    const [ownRelevant, ownOther] = label === undefined ? [0, 0] : [label, 1 - label];
    const unit = this.#unitVector(page);
    let [product, odds, total] = [0, 0, 0];
    for (let i = 0; i < unit.length; i++) {
      const id = page.termIds[i] ?? 0;
      const weight = page.termWeights[i] ?? 0;
      product += (unit[i] ?? 0) * (this.#relevantCentre[id] ?? 0);
      odds += weight * this.#logOdds(id, ownRelevant, ownOther);
      total += weight;
    }
    const lead = [...new Set(page.sequence.subarray(0, LEAD_TERMS))];
    const othersNorm = Math.max(0, this.#relevantNorm - 2 * ownRelevant * product + ownRelevant ** 2);
    return {
      toRelevant: Math.max(0, product - ownRelevant) / Math.sqrt(othersNorm + 1),
      odds: odds / (total || 1),
      leadOdds: lead.reduce((sum, id) => sum + this.#logOdds(id, ownRelevant, ownOther), 0) / LEAD_TERMS,
    };
  }

  #logOdds(id: number, ownRelevant: number, ownOther: number): number {
    const base = (this.relevantCount - ownRelevant + 0.5) / (this.#labels.size - ownRelevant - ownOther + 1);
    const relevant = Math.max(0, (this.#onRelevant[id] ?? 0) - ownRelevant) / base + ODDS_PRIOR;
    const other = Math.max(0, (this.#onOthers[id] ?? 0) - ownOther) / (1 - base) + ODDS_PRIOR;
    return Math.log(relevant / other);
  }

  #unitVector(page: KnownPage): Float32Array {
    const unseen = Math.log(this.#labels.size + 1);
    const vector = page.termWeights.map((weight, i) => weight * (this.#rarity[page.termIds[i] ?? 0] ?? unseen));
    const length = Math.sqrt(squaredLength(vector)) || 1;
    return vector.map((value) => value / length);
  }
}

const squaredLength = (vector: Float32Array): number => vector.reduce((sum, value) => sum + value * value, 0);
