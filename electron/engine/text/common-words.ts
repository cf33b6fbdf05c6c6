import { hash } from 'node:crypto';
import fs from 'node:fs';
import { resourcePath } from '../paths.ts';
import { termsOf } from './index-terms.ts';

/** A Bloom filter. With some 330,000 words, this size and number of probes take one other word in 400 for common. */
export const FILTER_BYTES = 2 ** 19;
const PROBES = 8;
export const FILTER_FILE: string = resourcePath('common-words.bin');

export function bitsOf(word: string): number[] {
  const bytes = hash('sha256', termsOf(word).join(''), 'buffer');
  return Array.from({ length: PROBES }, (_, probe) => bytes.readUInt32LE(4 * probe) % (8 * FILTER_BYTES));
}

let filter: Buffer | undefined;

/** Whether a word is among the 10,000 commonest of some language, as many first names are too. */
export function isCommonWord(word: string): boolean {
  filter ??= fs.readFileSync(FILTER_FILE);
  return bitsOf(word).every((bit) => (filter?.[bit >> 3] ?? 0) & (1 << (bit & 7)));
}
