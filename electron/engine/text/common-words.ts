import { hash } from 'node:crypto';
import fs from 'node:fs';
import { resourcePath } from '../paths.ts';
import { termsOf } from './index-terms.ts';

/** A Bloom filter. With each word entered bare and under its languages, it takes one other word in 250 for common. */
export const FILTER_BYTES = 2 ** 20;
const PROBES = 8;
export const FILTER_FILE: string = resourcePath('common-words.bin');

export function bitsOf(word: string, language: string): number[] {
  const bytes = hash('sha256', `${language} ${termsOf(word).join('')}`, 'buffer');
  return Array.from({ length: PROBES }, (_, probe) => bytes.readUInt32LE(4 * probe) % (8 * FILTER_BYTES));
}

let filter: Buffer | undefined;

/** Whether a word is among the 10,000 commonest of a language, or by default of any. Many first names are. */
export function isCommonWord(word: string, language = ''): boolean {
  filter ??= fs.readFileSync(FILTER_FILE);
  return bitsOf(word, language).every((bit) => (filter?.[bit >> 3] ?? 0) & (1 << (bit & 7)));
}
