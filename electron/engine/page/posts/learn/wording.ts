import { MAX_WORDING_LENGTH } from '../../../../../shared/template.ts';

/** Fewer different values than this may start or end alike by chance. */
const MIN_VALUES = 3;

const tokensIn = (text: string): string[] => text.match(/\d(?:[,.]?\d)*|[\p{L}\p{M}]+|./gsu) ?? [];
const blank = (token: string): string => (/^\d/.test(token) ? '{number}' : token);

function sharedStart(lines: string[][]): string[] {
  const [first = []] = lines;
  const end = first.findIndex((token, at) => lines.some((line) => line[at] !== token || at === line.length - 1));
  const shared = first.slice(0, Math.max(end, 0));
  // Only up to a gap between words, so that "ann_1" and "ann_2" stay whole.
  return shared.slice(0, shared.findLastIndex((token) => /[\s:：]/.test(token)) + 1);
}

const usable = (wording: string): string | undefined =>
  /\p{L}/u.test(wording.replace(/\{\w+\}/g, '')) && wording.length <= MAX_WORDING_LENGTH ? wording : undefined;

/** The words that a site puts around every one of some values, such as "Posted by {value}". */
export function sharedWording(texts: string[]): string | undefined {
  const lines = [...new Set(texts)].map((text) => tokensIn(text).map(blank));
  if (new Set(lines.map(String)).size < MIN_VALUES) return undefined;
  const before = sharedStart(lines);
  const after = sharedStart(lines.map((line) => line.slice(before.length).reverse())).reverse();
  return usable(`${before.join('')}{value}${after.join('')}`);
}

/** The words around a value that is known. */
export function wordingAround(text: string, value: string): string | undefined {
  const at = value ? text.indexOf(value) : -1;
  const blanked = (part: string): string => tokensIn(part).map(blank).join('');
  return at < 0 ? undefined : usable(`${blanked(text.slice(0, at))}{value}${blanked(text.slice(at + value.length))}`);
}
