/** A mean that stays near `prior` until it has seen about `strength` values. */
export class Tally {
  sum = 0;
  count = 0;

  add(value: number, weight = 1): void {
    this.sum += value * weight;
    this.count += weight;
  }

  mean(prior: number, strength: number): number {
    return (this.sum + prior * strength) / (this.count + strength);
  }
}

/** A tally for each name. */
export class Tallies<Name = string> extends Map<Name, Tally> {
  add(name: Name, value: number, weight = 1): void {
    const tally = this.get(name) ?? new Tally();
    tally.add(value, weight);
    this.set(name, tally);
  }

  mean(name: Name, prior: number, strength: number): number {
    return this.get(name)?.mean(prior, strength) ?? prior;
  }
}
