/** A map that forgets its least recently used entries, but never one that `isInUse`. */
export class RecentMap<Value> {
  readonly #entries = new Map<string, Value>();
  readonly #capacity: number;
  readonly #isInUse: (value: Value) => boolean;

  constructor(capacity: number, isInUse: (value: Value) => boolean = () => false) {
    this.#capacity = capacity;
    this.#isInUse = isInUse;
  }

  get(key: string): Value | undefined {
    const value = this.#entries.get(key);
    if (value !== undefined && this.#entries.delete(key)) this.#entries.set(key, value);
    return value;
  }

  set(key: string, value: Value): Value {
    this.#entries.delete(key);
    for (const [oldKey, old] of this.#entries) {
      if (this.#entries.size < this.#capacity) break;
      if (!this.#isInUse(old)) this.#entries.delete(oldKey);
    }
    this.#entries.set(key, value);
    return value;
  }

  delete(key: string): void {
    this.#entries.delete(key);
  }
}
