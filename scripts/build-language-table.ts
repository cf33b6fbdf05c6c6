// Packs the n-grams of the `eld` package into resources/languages.bin. Run it after upgrading that package.
import fs from 'node:fs';
import { resourcePath } from '../electron/engine/paths.ts';
import { hashNgram, LANGUAGE_TABLE_FILE, packLanguageTable } from '../electron/engine/text/language-table.ts';

interface EldData {
  languages: Record<string, string>;
  ngrams: Record<string, Record<string, number>>;
}

const eldFile = (file: string): string => new URL(`../${file}`, import.meta.resolve('eld')).href;
const { ngramsData } = (await import(eldFile('ngrams/extrasmall.js'))) as { ngramsData: EldData };
const { dictionary } = (await import(eldFile('dictionary.js'))) as { dictionary: string[] };

/** ELD spells each byte of an n-gram as one character of its dictionary. */
function hashOf(ngram: string): number {
  const bytes = Uint8Array.from([...ngram.trim()], (character) => dictionary.indexOf(character));
  return hashNgram(bytes, 0, bytes.length, ngram.startsWith(' '), ngram.endsWith(' '));
}

const byHash = new Map(Object.entries(ngramsData.ngrams).map(([ngram, weights]) => [hashOf(ngram), weights]));
const hashes = Uint32Array.from(byHash.keys()).sort();
const starts = [0];
const pairs: number[] = [];
for (const hash of hashes) {
  for (const [language, weight] of Object.entries(byHash.get(hash) ?? {})) pairs.push(Number(language), weight);
  starts.push(pairs.length);
}

const packed = packLanguageTable({
  languages: Object.values(ngramsData.languages),
  hashes,
  starts: Uint32Array.from(starts),
  pairs: Uint8Array.from(pairs),
});
fs.writeFileSync(resourcePath(LANGUAGE_TABLE_FILE), packed);
console.log(`${hashes.length} n-grams, ${packed.length} bytes`);
