import type { Answer } from './exchange.ts';

/** How far from its end a page may close: counters and cache notes often follow. */
const TAIL_BYTES = 2048;
/** A host counts as closing its pages once this many did, for each one that did not. */
const CLOSED_FOR_EACH_OPEN = 3;

/** Finds pages that were cut off although HTTP saw nothing wrong, by whether the host's other pages end properly. */
export class PageEndings {
  #closed = 0;
  #open = 0;

  /** `earlierSize` is that of a try at the same URL which looked cut off. */
  looksCutOff({ bytes, headers }: Answer, earlierSize: number | undefined): boolean {
    const closes = (from: number): boolean => /<\/(?:html|body)\s*>/i.test(bytes.toString('latin1', from));
    if (closes(Math.max(0, bytes.length - TAIL_BYTES)) || closes(0)) {
      this.#closed++;
      return false;
    }
    if (bytes.length === 0) return true;
    // Without a length or chunks, a dropped connection looks like the end of the page. So does, to Node, half of zstd.
    const hasEnd = 'content-length' in headers || 'transfer-encoding' in headers;
    const isFramed = hasEnd && !/zstd/i.test(headers['content-encoding'] ?? '');
    if (isFramed && !/<(?:html|body)[\s>]/i.test(bytes.toString('latin1'))) return false;
    const usuallyCloses = this.#closed >= CLOSED_FOR_EACH_OPEN * (this.#open + 1);
    const isRepeated = earlierSize !== undefined && Math.abs(earlierSize - bytes.length) <= bytes.length / 100;
    const isCutOff = isFramed ? usuallyCloses && !isRepeated : usuallyCloses || (this.#open === 0 && !isRepeated);
    if (!isCutOff && !usuallyCloses) this.#open++;
    return isCutOff;
  }
}
