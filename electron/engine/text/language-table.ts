import fs from 'node:fs';

/**
 * The byte n-grams of the ELD language detector (Nito T.M., Apache-2.0), packed so that they need no parsing.
 * The package itself takes several hundred milliseconds to load, which every crawl would pay.
 */
export interface LanguageTable {
  /** ISO 639-1 codes. */
  languages: string[];
  /** The hash of each n-gram, ascending. */
  hashes: Uint32Array;
  /** Where each n-gram's pairs begin in `pairs`, and at last where they end. */
  starts: Uint32Array;
  /** Two bytes each: an index into `languages`, and the n-gram's weight in that language. */
  pairs: Uint8Array;
}

export const LANGUAGE_TABLE_FILE = 'languages.bin';

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const SPACE = 0x20;

/** Hashes `bytes[from..to]`, with a space on each side where the n-gram touches its word's edge. */
export function hashNgram(bytes: Uint8Array, from: number, to: number, isFirst: boolean, isLast: boolean): number {
  let hash = isFirst ? Math.imul(FNV_OFFSET ^ SPACE, FNV_PRIME) : FNV_OFFSET;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ (bytes[at] as number), FNV_PRIME);
  return (isLast ? Math.imul(hash ^ SPACE, FNV_PRIME) : hash) >>> 0;
}

/** The file: the numbers of n-grams and languages, `hashes`, `starts` (all 32 bits, little-endian), the codes, `pairs`. */
export function packLanguageTable({ languages, hashes, starts, pairs }: LanguageTable): Buffer {
  const numbers = Uint32Array.from([hashes.length, languages.length, ...hashes, ...starts]);
  return Buffer.concat([new Uint8Array(numbers.buffer), Buffer.from(languages.join('')), pairs]);
}

export function readLanguageTable(file: string): LanguageTable {
  const { buffer } = new Uint8Array(fs.readFileSync(file));
  const header = new Uint32Array(buffer, 0, 2);
  const [ngramCount = 0, languageCount = 0] = header;
  const hashes = new Uint32Array(buffer, header.byteLength, ngramCount);
  const starts = new Uint32Array(buffer, hashes.byteOffset + hashes.byteLength, ngramCount + 1);
  const codes = Buffer.from(buffer, starts.byteOffset + starts.byteLength, 2 * languageCount);
  const pairs = new Uint8Array(buffer, codes.byteOffset + codes.byteLength);
  return { languages: codes.toString().match(/../g) ?? [], hashes, starts, pairs };
}
