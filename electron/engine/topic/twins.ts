import type { KnownPage } from './page-memory.ts';

const TWINS = 8;
/** A page's rarest frequent terms say what it is about, and keep the comparison cheap. */
const TELLING_TERMS = 80;
/** Rarities shift as pages come, so all is worked out again once their number has grown by this factor. */
const STALE_AFTER_GROWTH = 1.25;

export interface Twin {
  page: KnownPage;
  /** The cosine of the two pages. */
  likeness: number;
}

/** Finds each page's nearest neighbours by TF-IDF. A topic has several kinds of page, which one centre would blur. */
export class TwinIndex {
  readonly #twins = new Map<KnownPage, Twin[]>();
  readonly #pagesWith = new Map<number, number>();
  #postings = new Map<number, [KnownPage, number][]>();
  #addedSinceBuild = 0;
  #sizeAtBuild = 0;

  add(page: KnownPage): void {
    this.#count(page, 1);
    this.#twins.set(page, []);
    if (this.#sizeAtBuild + ++this.#addedSinceBuild < this.#sizeAtBuild * STALE_AFTER_GROWTH) {
      this.#index(page);
      return;
    }
    [this.#postings, this.#sizeAtBuild, this.#addedSinceBuild] = [new Map(), this.#twins.size, 0];
    for (const known of this.#twins.keys()) this.#index(known);
  }

  remove(page: KnownPage): void {
    this.#count(page, -1);
    this.#twins.delete(page);
  }

  of(page: KnownPage): Twin[] {
    return this.#twins.get(page) ?? this.#likeness(this.#vector(page)).slice(0, TWINS);
  }

  #count(page: KnownPage, change: number): void {
    for (const id of page.termIds) this.#pagesWith.set(id, (this.#pagesWith.get(id) ?? 0) + change);
  }

  #vector(page: KnownPage): [number, number][] {
    const weighted = Array.from(page.termIds, (id, i): [number, number] => [
      id,
      (page.termWeights[i] ?? 0) * Math.log((this.#twins.size + 1) / (this.#pagesWith.get(id) || 1)),
    ]);
    const telling = weighted
      .filter(([id]) => (this.#pagesWith.get(id) ?? 0) > 1)
      .sort((a, b) => b[1] - a[1])
      .slice(0, TELLING_TERMS);
    const length = Math.hypot(...telling.map(([, weight]) => weight)) || 1;
    return telling.map(([id, weight]) => [id, weight / length]);
  }

  /** Every indexed page that shares a term, the likest first. */
  #likeness(vector: [number, number][]): Twin[] {
    const products = new Map<KnownPage, number>();
    for (const [id, weight] of vector) {
      for (const [page, other] of this.#postings.get(id) ?? [])
        products.set(page, (products.get(page) ?? 0) + weight * other);
    }
    return Array.from(products, ([page, likeness]) => ({ page, likeness })).sort((a, b) => b.likeness - a.likeness);
  }

  #index(page: KnownPage): void {
    const vector = this.#vector(page);
    const alike = this.#likeness(vector);
    this.#twins.set(page, alike.slice(0, TWINS));
    for (const { page: other, likeness } of alike) {
      const theirs = this.#twins.get(other);
      if (!theirs || likeness <= (theirs[TWINS - 1]?.likeness ?? 0)) continue;
      theirs.push({ page, likeness });
      theirs.sort((a, b) => b.likeness - a.likeness).splice(TWINS);
    }
    for (const [id, weight] of vector) {
      const posting = this.#postings.get(id) ?? [];
      posting.push([page, weight]);
      this.#postings.set(id, posting);
    }
  }
}
