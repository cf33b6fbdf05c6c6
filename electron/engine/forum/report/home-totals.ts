import { type Element, isTag, isText } from 'domhandler';
import { maximum } from '../../numbers.ts';
import { collapseSpace, textOf, UNREAD_TAGS } from '../../page/dom.ts';
import type { Page } from '../../page/parse.ts';
import { MEMBERS_LABELS, POSTS_LABELS, REPLIES_LABELS, THREADS_LABELS } from '../../words/counts.ts';

export interface Size {
  threads: number | null;
  posts: number | null;
}

type Kind = 'posts' | 'threads' | 'replies' | 'members';
type Figures = Partial<Record<Kind, number>>;

/** A block of statistics is a few lines. Anything longer is the page around it. */
const MAX_BLOCK_TEXT = 400;
/** Room for one count with its label. */
const MAX_LINK_TEXT = 20;

/** Stands between the texts of two elements, so that two numbers never read as one. */
const EDGE = '\t';
/** Stands for text that is left out, so that no label reaches across it. */
const BREAK = '|';
const LETTER = '[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}]';
const LABEL = new RegExp(
  `(?<!${LETTER})(?:(?<posts>${POSTS_LABELS})|(?<threads>${THREADS_LABELS})|(?<replies>${REPLIES_LABELS})|(?<members>${MEMBERS_LABELS}))(?!${LETTER})`,
  'giu',
);
const NUMBER = `(?<![\\d.,:/-])(?:(?<rounded>\\d{1,3}(?:[.,]\\d{1,2})?) ?(?<unit>[km万萬])(?!${LETTER})|(?<whole>\\d{1,3}(?:[.,' ]\\d{3})+|\\d+)(?![.,:/-]?\\d))`;
const NUMBER_BEFORE = new RegExp(`${NUMBER}\\s*(?:total\\s+)?$`, 'iu');
const NUMBER_AFTER = new RegExp(`^\\s*(?:(?:total[ei]?s?|insgesamt|gesamt)\\s*)?(?<colon>[:：])?\\s*${NUMBER}`, 'iu');
const UNITS: Record<string, number> = { k: 1e3, m: 1e6, 万: 1e4, 萬: 1e4 };

/** A rounded figure gives the least that it can stand for, so that rounding never looks like a gap. */
function numberOf({ whole, rounded = '', unit = '' }: Record<string, string | undefined>): number {
  if (whole) return Number(whole.replace(/\D/g, ''));
  const [digits, decimals = ''] = rounded.split(/[.,]/);
  return Math.round(((Number(digits + decimals) - 0.5) * (UNITS[unit.toLowerCase()] ?? 1)) / 10 ** decimals.length);
}

/** The labelled numbers of a text. A label between two numbers takes the side that the text's first label took. */
function figuresIn(text: string): Figures {
  const figures: Figures = {};
  let isNumberFirst: boolean | undefined;
  for (const label of text.matchAll(LABEL)) {
    const before = NUMBER_BEFORE.exec(text.slice(0, label.index))?.groups;
    const after = NUMBER_AFTER.exec(text.slice(label.index + label[0].length))?.groups;
    const number = after?.colon || isNumberFirst === false ? after : isNumberFirst ? before : (before ?? after);
    if (!number) continue;
    isNumberFirst ??= number === before;
    const kind = Object.keys(label.groups ?? {}).find((name) => label.groups?.[name]) as Kind;
    figures[kind] = Math.max(figures[kind] ?? 0, numberOf(number));
  }
  return figures;
}

/**
 * Gathers the smallest elements that label two kinds of count, since one alone may be a member's or a day's.
 * Returns the text that no such block has taken.
 */
function gather(element: Element, blocks: Figures[]): string {
  // A link's words may be a thread's title, which anyone can write.
  if (UNREAD_TAGS.has(element.name) || (element.name === 'a' && textOf(element).length > MAX_LINK_TEXT)) return BREAK;
  const text = element.children
    .map((child) => (isText(child) ? collapseSpace(child.data) : isTag(child) ? gather(child, blocks) : ''))
    .filter(Boolean)
    .join(EDGE);
  if (text.length > MAX_BLOCK_TEXT) return BREAK;
  const figures = /\d/.test(text) ? figuresIn(text) : {};
  if (Object.keys(figures).length < 2) return text;
  blocks.push(figures);
  return BREAK;
}

/** The largest totals that a home page labels. A board's row may pass for them, and is never more than they are. */
export function homeTotals(page: Page): Size {
  const blocks: Figures[] = [];
  const [body] = page.named('body');
  if (body) gather(body, blocks);
  const postsOf = ({ posts, threads, replies }: Figures): number =>
    posts ?? (threads && replies ? threads + replies : 0);
  return {
    threads: maximum(blocks.map(({ threads = 0 }) => threads)) || null,
    posts: maximum(blocks.map(postsOf)) || null,
  };
}
