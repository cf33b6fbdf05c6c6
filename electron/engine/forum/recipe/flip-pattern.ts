import { distinct, NUMBER, numberShape } from '../../url/fields.ts';
import { PAGE_WORDS } from '../../words/paging.ts';
import { Pattern } from './pattern.ts';
import { characterOf, escapePattern, tokenize } from './pattern-tokens.ts';

/** A link of a pager, and the page number that it shows, if any. */
export interface FlipExample {
  address: string;
  number: number | null;
}

/** A top-level part of a pattern, with what it matched. */
interface Item {
  source: string;
  value: string;
  isFixed: boolean;
}

/** A link's address: what it shares with its list's own address at either end, and the rest. */
interface Difference extends FlipExample {
  before: Item[];
  after: Item[];
  /** With a private-use character for each item in `moved`. */
  middle: string;
  moved: Item[];
}

const FIRST_PLACEHOLDER = 0xe000;
const PLACEHOLDER = /[\ue000-\ue0ff]/g;
const PAGE_MARK = '\ue100';
/** A parameter, or a step after a word like "older", whose value is an opaque token or a date. */
const CURSOR =
  /(?<==|\/(?:after|before|older|cursor|from|next)\/)(?=[^&;]*[A-Za-z%]|\d+[-_:.]\d)(?=[^&;]*\d|[^&;]*[a-z][A-Z]|[^&;]{16})[^&;]{4,}/g;

const holdsId = (item: Item): boolean => item.source.includes('(?<id');

function itemsOf(pattern: string, address: string): Item[] | null {
  const items: Item[] = [];
  let depth = 0;
  for (const token of tokenize(pattern)) {
    const last = items.at(-1);
    const isFixed = token.kind === 'literal' && !token.quantifier;
    const goesOn = depth > 0 || (isFixed && last?.isFixed && /^\d\d$/.test(last.value.slice(-1) + token.atom));
    if (depth === 0 && token.kind === 'or') return null;
    if (last && goesOn) Object.assign(last, { source: last.source + token.text, value: last.value + token.atom });
    else if (token.kind !== 'anchor') items.push({ source: token.text, value: characterOf(token), isFixed });
    depth += Number(token.kind === 'open') - Number(token.kind === 'close');
  }
  const probe = items.map(({ source, isFixed }, at) => (isFixed ? source : `(?<item${at}>${source})`)).join('');
  const slots = new Pattern(`^${probe}$`).match(address);
  if (!slots) return null;
  return items
    .map((item, at) => (item.isFixed ? item : { ...item, value: slots[`item${at}`] ?? '' }))
    .filter((item) => !item.source.includes('(?<omit>'))
    .map((item) => ({ ...item, source: item.source.replace('(?<page>', '(?:') }));
}

/** Cutting here would cut a number in two. */
const splitsNumber = (text: string, at: number): boolean => at > 0 && /^\d\d$/.test(text.slice(at - 1, at + 1));

function differenceOf(items: Item[], link: FlipExample): Difference | null {
  const rest = [...items];
  const before: Item[] = [];
  const after: Item[] = [];
  let middle = link.address;
  for (let item = rest[0]; item && middle.startsWith(item.value); item = rest[0]) {
    if (splitsNumber(middle, item.value.length)) break;
    middle = middle.slice(item.value.length);
    before.push(...rest.splice(0, 1));
  }
  for (let item = rest.at(-1); item && middle.endsWith(item.value); item = rest.at(-1)) {
    if (splitsNumber(middle, middle.length - item.value.length)) break;
    middle = middle.slice(0, middle.length - item.value.length);
    after.unshift(...rest.splice(-1));
  }
  const moved: Item[] = [];
  for (const item of rest.filter((one) => holdsId(one) || (!one.isFixed && /\p{L}{3}/u.test(one.value)))) {
    const found = new RegExp(`(?<!\\d)${escapePattern(item.value)}(?!\\d)`).exec(middle);
    if (!found && holdsId(item)) return null;
    if (!found) continue;
    const placeholder = String.fromCharCode(FIRST_PLACEHOLDER + moved.length);
    middle = middle.slice(0, found.index) + placeholder + middle.slice(found.index + item.value.length);
    moved.push(item);
  }
  return middle ? { ...link, before, after, middle, moved } : null;
}

/** Of the numbers that a pager's links have and the list's address lacks, the place of the one that counts pages. */
function pagePlace(links: Difference[]): number {
  const parts = links.map((link) => link.middle.split(NUMBER));
  const merit = (at: number): number =>
    4 * distinct(parts.map((part) => part[at])).length +
    2 * Number(links.every((link, index) => link.number === Number(parts[index]?.[at]))) +
    Number(new RegExp(`(?:${PAGE_WORDS}|start|offset)\\W?$`, 'i').test(parts[0]?.[at - 1] ?? ''));
  const places = [...(parts[0] ?? []).keys()].filter((at) => at % 2 === 1);
  return places.toReversed().sort((a, b) => merit(b) - merit(a))[0] ?? -1;
}

/** Pagers often carry other parameters along, such as a language, which other links to the same page lack. */
function withOptionalParameters(source: string): string {
  const [head = '', tail = ''] = source.split(PAGE_MARK);
  return [head.replace(/(?<=[?&;])[\w-]+=[^&;]*[&;]/g, '(?:$&)?'), tail.replace(/[&;][\w-]+=[^&;]*/g, '(?:$&)?')].join(
    PAGE_MARK,
  );
}

function patternOf(links: Difference[], mayUseCursor: boolean): string | null {
  const { before, after, middle, moved } = links[0] as Difference;
  const hasPlainNumber = /[=/]\d+(?:$|[&;/])/.test(middle);
  const cursor = mayUseCursor && !hasPlainNumber && middle.match(CURSOR)?.toSorted((a, b) => b.length - a.length)[0];
  const place = cursor ? -1 : pagePlace(links);
  if (!cursor && place < 0) return null;
  const parts = (cursor ? middle.replace(cursor, PAGE_MARK) : middle).split(NUMBER);
  const source = parts.map((part, at) => (at === place ? PAGE_MARK : at % 2 ? '\\d+' : escapePattern(part))).join('');
  const filled = (moved.length === 0 ? withOptionalParameters(source) : source)
    .replace(PAGE_MARK, cursor ? '(?<page>[^&;]+)' : '(?<page>\\d+)')
    .replace(PLACEHOLDER, (mark) => moved[mark.charCodeAt(0) - FIRST_PLACEHOLDER]?.source ?? '');
  const join = (items: Item[]): string => items.map((item) => item.source).join('');
  return `^${join(before)}${filled}${join(after)}$`;
}

/**
 * Patterns for a list's further pages, made from the pattern that matches the list's own address, so that both give
 * the same id. Links that do not lead within the list give none.
 */
export function flipPatterns(listPattern: string, listAddress: string, links: FlipExample[]): string[] {
  const items = itemsOf(listPattern, listAddress);
  // A link to the first page may have no page number at all, and another number would be taken for it.
  const further = links.some((link) => link.number !== 1) ? links.filter((link) => link.number !== 1) : links;
  const differences = further.flatMap((link) => (items && differenceOf(items, link)) ?? []);
  const groups = Map.groupBy(
    differences,
    (one) => `${one.before.length} ${one.after.length} ${numberShape(one.middle)}`,
  );
  const mayUseCursor = links.every((link) => link.number === null);
  const patterns: string[] = [];
  for (const group of [...groups.values()].sort((a, b) => b.length - a.length)) {
    const isCovered = patterns.some((known) => group.every((link) => new Pattern(known).match(link.address)));
    const pattern = isCovered ? null : patternOf(group, mayUseCursor);
    if (pattern) patterns.push(pattern);
  }
  return patterns;
}
