/** Random choices that are the same for the same numbers, so that content can be computed again instead of kept. */
export class Dice {
  #state = 0;

  constructor(...seeds: number[]) {
    for (const seed of seeds) this.#state = scramble(this.#state + seed + GOLDEN_RATIO);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.#state = (this.#state + GOLDEN_RATIO) | 0;
    return (scramble(this.#state) >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  chance(share: number): boolean {
    return this.next() < share;
  }

  pick<T>(items: readonly T[]): T {
    return cyclic(items, this.below(items.length));
  }
}

export const cyclic = <T>(items: readonly T[], index: number): T => items[index % items.length] as T;

const GOLDEN_RATIO = 0x9e3779b9;

/** MurmurHash3's finalizer, which makes neighbouring ids give unrelated numbers. */
function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
