import { PAGE_WORDS } from '../words/paging.ts';
import { addressOf, plainHostOf } from './address.ts';
import { fieldsOf, tokensOf } from './fields.ts';

/** Session ids and hashes, which differ between links without meaning another page. */
const OPAQUE_VALUE = /^(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{24,64}$/i;
/** No pager writes a longer address, and comparing addresses must stay cheap. */
export const MAX_ADDRESS_LENGTH = 1000;
/** Of an address with very many words or numbers, this many at each end count: its ids and its page are there. */
const END_TOKENS = 12;

const PAGE_NAME = new RegExp(
  `^(?:${PAGE_WORDS}|[a-z]*page[a-z]{0,6}|page[a-z]#|p|pn|pno|pag|[a-z]{0,5}start[a-z]{0,5}|st|offset|from|skip|index)$`,
);
/** Numbers under these names choose a day, a size or a grade, never a page. */
const OTHER_NAME = /^(?:day|month|year|week|date|limit|count|size|rating|rate|stars?|vote|reply[a-z]*)$/;
/** Under these names, the next number is the next thread. */
const ID_NAME = /^(?:t|tid|id|f|fid|topic|topicid|thread|threadid|post|msg)$/;
const [FIRST_YEAR, LAST_YEAR] = [1990, 2099];
const CURSOR = /[?&](?:after|before|cursor|since|until|max_id|next|page_?token)=/i;

/** A number in a URL, with the word before it. */
export interface Slot {
  name: string;
  value: number;
  digits: number;
}

/** A URL's path and query as words and numbers, whatever their order and punctuation. */
export interface UrlParts {
  url: string;
  host: string;
  path: string;
  words: string[];
  slots: Slot[];
}

const ends = <T>(tokens: T[]): T[] =>
  tokens.length > 2 * END_TOKENS ? [...tokens.slice(0, END_TOKENS), ...tokens.slice(-END_TOKENS)] : tokens;

export function partsOf(url: string): UrlParts {
  const address = addressOf(url).slice(0, MAX_ADDRESS_LENGTH);
  const text = fieldsOf(address)
    .map(({ lead, value, inQuery }) => (inQuery && OPAQUE_VALUE.test(value) ? '' : lead + value))
    .join('');
  const words: string[] = [];
  const slots: Slot[] = [];
  let name = '';
  for (const token of tokensOf(
    text
      .toLowerCase()
      .replace(/(?:index|default)?\.(?:php|s?html?|aspx?)\b/g, '')
      .replace(/per[_-]?page|page[_-]?size/g, 'limit'),
  )) {
    if (/^\d/.test(token)) {
      slots.push({ name, value: Number(token), digits: token.length });
      name += '#';
    } else {
      words.push(token);
      name = token;
    }
  }
  return { url, host: plainHostOf(url), path: address.split('?', 1)[0] ?? '', words: ends(words), slots: ends(slots) };
}

export const namesPage = (slot: Slot): boolean => PAGE_NAME.test(slot.name);

export const namesSomethingElse = (slot: Slot): boolean => OTHER_NAME.test(slot.name);

/** The numbers of `address` that `other` does not have. */
export function slotsNotIn(address: UrlParts, other: UrlParts): Slot[] {
  const unmatched = [...other.slots];
  const take = (matches: (theirs: Slot) => boolean): boolean => {
    const at = unmatched.findIndex(matches);
    return at >= 0 && unmatched.splice(at, 1).length > 0;
  };
  return address.slots
    .filter((slot) => !take((theirs) => theirs.value === slot.value && theirs.name === slot.name))
    .filter((slot) => namesPage(slot) || !take((theirs) => theirs.value === slot.value && !namesPage(theirs)));
}

const wordsNotIn = (address: UrlParts, other: UrlParts): string[] =>
  address.words.filter((word) => !other.words.includes(word) && !PAGE_NAME.test(word));

/** Whether the two differ in nothing that counts, or only by naming the first page. */
export function isSamePage(a: UrlParts, b: UrlParts): boolean {
  const numbers = [...slotsNotIn(a, b), ...slotsNotIn(b, a)];
  const isFirstPage = numbers.length === 1 && numbers.every((slot) => slot.value <= 1 && namesPage(slot));
  return (numbers.length === 0 || isFirstPage) && wordsNotIn(a, b).length + wordsNotIn(b, a).length === 0;
}

/** Whether a link keeps what names the page's own board or thread. It may add a slug, a sort order or a page size. */
export function staysOnList(link: UrlParts, own: UrlParts): boolean {
  const isId = (slot: Slot): boolean => !namesPage(slot) && !namesSomethingElse(slot);
  const lostIds = slotsNotIn(own, link).filter(isId).length;
  const keptIds = own.slots.filter(isId).length - lostIds;
  if (link.host !== own.host || lostIds > Math.min(1, keptIds)) return false;
  return keptIds > 0 || wordsNotIn(own, link).length === 0;
}

/**
 * Whether a link is the page's own address with another page number, offset or cursor. This is all that tells a lone
 * "next" link from one to the next thread, so a changed number must be named like a page, or leave an id unchanged.
 */
export function flipsPage(link: UrlParts, own: UrlParts): boolean {
  if (link.host !== own.host) return false;
  const [gained, lost] = [slotsNotIn(link, own), slotsNotIn(own, link)];
  if (link.path === own.path && CURSOR.test(link.url)) return link.url !== own.url;
  if (gained.some(namesPage)) return staysOnList(link, own) && (lost.length === 0 || lost.some(namesPage));
  const changed = gained[0] ?? lost[0];
  if (!changed || gained.length > 1 || lost.length > 1) return false;
  if (namesSomethingElse(changed) || ID_NAME.test(changed.name)) return false;
  const newWords = wordsNotIn(link, own).filter((word) => word !== changed.name);
  if (newWords.length + wordsNotIn(own, link).length > 0) return false;
  if (namesPage(changed)) return true;
  const holder = gained.length > 0 ? link : own;
  const at = holder.slots.indexOf(changed);
  return !isInDate(holder, at) && (at > 0 || lost.length === 0);
}

const isYear = (slot: Slot | undefined): boolean => !!slot && slot.value >= FIRST_YEAR && slot.value <= LAST_YEAR;

/** Whether a number is the year, month or day of a date such as /2020/03/ or 2020-03-01. An id can look like a year. */
export function isInDate({ slots }: UrlParts, at: number): boolean {
  const isMonth = (slot: Slot | undefined): boolean =>
    !!slot?.name.endsWith('#') && slot.value >= 1 && slot.value <= 12;
  const startsDate = (start: number): boolean =>
    isYear(slots[start]) && isMonth(slots[start + 1]) && slots[start + 1]?.digits === 2;
  return startsDate(at) || startsDate(at - 1) || (startsDate(at - 2) && !!slots[at]?.name.endsWith('#'));
}
