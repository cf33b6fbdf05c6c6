/** One path segment or query part of an address. */
export interface Field {
  /** The delimiter before it, and a parameter's `name=`. */
  lead: string;
  value: string;
  inQuery: boolean;
}

/** A link, as rule learning sees it. */
export interface Example {
  address: string;
  text: string;
}

/** A run of digits, but not one inside a percent-escape. Splitting on it leaves the numbers at the odd places. */
export const NUMBER = /((?<!%[\dA-F]?)\d+)/g;
export const EXTENSION = /\.(?:[sx]?html?|php\d?|aspx?|jspa?|cgi|cfm|pl|do|page)$/i;

/** Slashes divide a query too, since some sites keep their whole route there. */
export function fieldsOf(address: string): Field[] {
  const queryAt = address.includes('?') ? address.indexOf('?') : address.length;
  const segments = address.slice(1, queryAt).split('/');
  const parts = address.slice(queryAt).matchAll(/([?&;/](?:[\w.[\]%-]+=)?)([^&;/]*)/g);
  return [
    ...segments.map((value) => ({ lead: '/', value, inQuery: false })),
    ...Array.from(parts, ([, lead = '', value = '']) => ({ lead, value, inQuery: true })),
  ];
}

/** A text with each number replaced by a zero. */
export const numberShape = (text: string): string => text.replace(NUMBER, '0');

/** Lower case and without accents, as slugs are written. */
export const simplified = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}|%[\da-f]{2}/gu, '');

/** The words and numbers of an address, a field or a title. */
export const tokensOf = (text: string): string[] =>
  text.replace(/%[\da-f]{2}/gi, '-').match(/\d+|[\p{L}\p{M}]+/gu) ?? [];

export const wordsOf = (text: string): string[] => tokensOf(simplified(text)).filter((token) => !/^\d/.test(token));

/** Whether a field is made from a title: most of its words are in the link's text, or it has too many for a keyword. */
export function isSlugOf(value: string, text: string): boolean {
  const words = wordsOf(value.replace(EXTENSION, '')).filter((word) => word.length > 2 || /[^a-z]/.test(word));
  const title = simplified(text);
  return words.length > 2 || 2 * words.filter((word) => title.includes(word)).length > words.length;
}

export const distinct = <T>(values: T[]): T[] => [...new Set(values)];

/** Longer parts of an address are titles or tokens. */
const MAX_KEYWORD_LENGTH = 18;

/** An address with its numbers, titles and tokens blanked: the same for all the links of one kind. */
export function blanked(address: string): string {
  const fields = fieldsOf(address);
  const isFree = ({ value, lead }: Field, at: number): boolean =>
    value.length > MAX_KEYWORD_LENGTH || (lead === '/' && at > 0 && at < fields.length - 1 && /[-_]\D/.test(value));
  return fields.map((field, at) => field.lead + (isFree(field, at) ? '…' : field.value.replace(NUMBER, '#'))).join('');
}
