/** Offers each turn to the topic that has had the fewest. One with nothing to do leaves its turn to the others. */
export class FairShare<Lane> {
  readonly #turns: Map<Lane, number>;

  constructor(lanes: Lane[]) {
    this.#turns = new Map(lanes.map((lane) => [lane, 0]));
  }

  /** `costOf` lets some turns count for more than others. */
  next<Work>(take: (lane: Lane) => Work | undefined, costOf: (work: Work) => number = () => 1): Work | undefined {
    for (const [lane, turns] of [...this.#turns].sort((a, b) => a[1] - b[1])) {
      const work = take(lane);
      if (work === undefined) continue;
      this.#turns.set(lane, turns + costOf(work));
      return work;
    }
    return undefined;
  }
}
