/** Reads lines and runs of bytes from a stream, and holds little more than one chunk of it. */
export class ByteReader {
  /** How many bytes have been taken. */
  position = 0;
  readonly #chunks: AsyncIterator<Uint8Array>;
  #held: Buffer = Buffer.alloc(0);

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** At least `count` of the next bytes, unless the stream ends first. They stay to be taken. */
  async peek(count: number): Promise<Buffer> {
    while (this.#held.length < count) {
      const { done, value } = await this.#chunks.next();
      if (done) break;
      const chunk = Buffer.from(value.buffer, value.byteOffset, value.length);
      this.#held = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    }
    return this.#held;
  }

  #cut(count: number): Buffer {
    const taken = this.#held.subarray(0, count);
    this.#held = this.#held.subarray(count);
    this.position += taken.length;
    return taken;
  }

  /** Takes the text up to and with the first match of `end`. Null if there is none within `most` bytes. */
  async through(end: RegExp, most: number): Promise<string | null> {
    for (let wanted = 1; wanted <= most; ) {
      const seen = Math.min((await this.peek(wanted)).length, wanted + 2048);
      if (seen < wanted) break;
      const match = end.exec(this.#held.toString('latin1', 0, seen));
      if (match) return this.#cut(match.index + match[0].length).toString('latin1');
      wanted = seen + 1;
    }
    return null;
  }

  /** Throws if the stream ends before a finite `count`. */
  async *take(count = Number.POSITIVE_INFINITY): AsyncGenerator<Buffer> {
    for (let left = count; left > 0; ) {
      if ((await this.peek(1)).length === 0) {
        if (Number.isFinite(count)) throw new Error('it is cut short');
        return;
      }
      const taken = this.#cut(left);
      left -= taken.length;
      yield taken;
    }
  }

  async skip(count: number): Promise<void> {
    for await (const _ of this.take(count));
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}
