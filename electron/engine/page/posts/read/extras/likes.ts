import type { Element } from 'domhandler';
import { sum } from '../../../../numbers.ts';
import { isProfileUrl } from '../../../../url/profile.ts';
import { closest, contains, isShorterThan, parentElement, subtreeOf, textOf } from '../../../dom.ts';
import { namesOf } from '../../../hints.ts';
import { countIn, numbersIn, VOTE_WORD } from './counts.ts';
import { type PostOnPage, type PostPlaces, piecesOf, type Sign } from './places.ts';

const LIKE_NAMES =
  / (?:(?:post|up|net)?(?:like|vote|thank|kudo)(?:s|d|r|rs|able|count)?|reactions?|react count|score) /;
/** A member's totals, votes against, counts of other things, and the comments under an answer. */
const OTHER_NAMES =
  /reput|karma|author|profile|poster|received|given|dislike| down ?vote|vote down|poll|facebook|share|side ?bar|related|similar|(?<!has )signatur| (?:user(?! interaction)|member|fb|views|comments) |user(?:info|details|stats)|view ?count/;
const OTHER_WORDS = /receiv|given|total|reput|score:|times|erhalten|reçu|recibid|dislike|unlike/i;
const BUTTON_LABEL = new RegExp(`^(?:j.|me |mi )?(?:${VOTE_WORD.source})(?:s| mir| you)?$`, 'i');
/** "1,234 people like this" */
const MAX_COUNT_LENGTH = 30;
/** Room for some dozens of names. */
const MAX_LIKERS_LENGTH = 600;
/** Two posts by one member seldom have the same number of likes, if it is this many. */
const SELDOM_EQUAL = 10;

const declaredNumber = ({ attribs, children }: Element): number | null =>
  countIn(attribs.content ?? attribs['data-value'] ?? children.flatMap((child) => piecesOf(child)).join(' '));

/** By schema.org, of the post and not of its author. */
function declaredLikes(signs: Sign[]): number | null {
  const withProperty = (name: string): Element[] =>
    signs.flatMap(({ element }) => (element.attribs.itemprop === name ? element : []));
  const [[up], [down]] = [withProperty('upvoteCount'), withProperty('downvoteCount')];
  const ups = up ? declaredNumber(up) : null;
  if (ups !== null) return ups - Math.abs((down && declaredNumber(down)) ?? 0);
  const countsLikes = ({ attribs }: Element): boolean =>
    attribs.itemprop === 'interactionType' && /LikeAction$/.test(attribs.content ?? attribs.href ?? '');
  const count = withProperty('userInteractionCount').find((each) =>
    subtreeOf(parentElement(each) ?? each).some(countsLikes),
  );
  return count ? declaredNumber(count) : null;
}

/** "Ann, Bo and 3 others", or "5 members thank you: Ann, Bo". */
function likersIn(element: Element): number | null {
  const isName = (at: Element): boolean => at.name === 'bdi' || (at.name === 'a' && isProfileUrl(at.attribs.href));
  const elements = subtreeOf(element, (at) => isName(parentElement(at) ?? at));
  const names = [...new Set(elements.filter(isName).map(textOf))].filter(Boolean);
  // The label of a button may be in the markup of a name.
  if (elements.some((at) => at.name === 'bdi' && BUTTON_LABEL.test(textOf(at)))) return null;
  let after = textOf(element);
  const gaps = names.map((name) => {
    const at = after.indexOf(name);
    const gap = after.slice(0, at);
    after = after.slice(at + name.length);
    return gap;
  });
  const [before] = gaps;
  if (before === undefined) return null;
  const stated = numbersIn(before);
  if (stated.length > 0) return stated.length === 1 ? (stated[0] ?? null) : null;
  const others = numbersIn(after);
  // More than an "and" between two names is a name that has no markup, and would go uncounted.
  const joins = [...gaps.slice(1), others.length > 0 ? after.replace(/\d.*/, '') : ''];
  const isPlainList = joins.every((join) => /^[\s,、]*(?:\p{L}+\s*)?$/u.test(join));
  return isPlainList && others.length < 2 && others.length === (after.match(/\d+/g) ?? []).length
    ? names.length + sum(others)
    : null;
}

function shownBy({ element, names }: Sign): number | null {
  if (!isShorterThan(element, MAX_LIKERS_LENGTH)) return null;
  const likers = /like[sdr]|thank|reactions|kudos/.test(names) ? likersIn(element) : null;
  const text = piecesOf(element).join(' ');
  if (OTHER_WORDS.test(text)) return null;
  return likers ?? (text.length <= MAX_COUNT_LENGTH ? countIn(text) : null);
}

function shownLikes(signs: Sign[]): number | null {
  const named = signs.filter(({ names }) => LIKE_NAMES.test(names));
  for (const sign of named) {
    const count = shownBy(sign);
    if (count === null) continue;
    const { class: kind } = sign.element.attribs;
    const alike = named.filter(({ element }) => element.attribs.class === kind).map((each) => shownBy(each) ?? 0);
    // Each kind of reaction has its own count. Any other row of counts is of something else.
    if (/react/.test(sign.names) && !/bar|list/.test(sign.names)) return sum(alike);
    return alike.every((other) => other === count || other === 0) ? count : null;
  }
  return null;
}

/** The box about the author holds their totals. A byline, which also holds the time, may hold the post's score. */
function isAboutAuthor({ names }: Sign, path: Element[], { author, time }: PostOnPage): boolean {
  const box = path.at(-1);
  if (!box || !author || !contains(box, author.element)) return false;
  return !(time && contains(box, time.element) && /vote|score|interaction/.test(names));
}

/** Whether the counts follow the authors, and so are their totals under a name that did not say so. */
function areTotals(counts: Map<PostOnPage, number>): boolean {
  const byAuthor = Map.groupBy(counts, ([{ post }]) => post.author);
  const repeated = [...byAuthor.values()]
    .filter(({ length }) => length > 1)
    .map((own) => own.map(([, count]) => count));
  return repeated.every((own) => new Set(own).size === 1) && repeated.some(([count = 0]) => count >= SELDOM_EQUAL);
}

/** The likes, thanks or votes of each post that shows a number of its own. */
export function readLikes(signs: Sign[], places: PostPlaces): Map<PostOnPage, number> {
  const byPost = new Map<PostOnPage, Sign[]>();
  const isOfOther = ({ attribs }: Element): boolean => /Person$/.test(attribs.itemtype ?? '');
  for (const sign of signs) {
    const isDeclared = /^(?:(?:up|down)vote|userInteraction)Count$/.test(sign.element.attribs.itemprop ?? '');
    if (!isDeclared && !LIKE_NAMES.test(sign.names)) continue;
    const { path, holder } = places.pathOf(sign.element);
    const post = places.wrappedBy(holder);
    if (!post || path.length === 0 || isAboutAuthor(sign, path, post)) continue;
    if (isDeclared ? closest(sign.element, isOfOther, path.length - 1) : holder === post.body) continue;
    if (!isDeclared && path.some((at) => at.name === 'aside' || OTHER_NAMES.test(namesOf(at)))) continue;
    byPost.set(post, [...(byPost.get(post) ?? []), sign]);
  }
  const counts = new Map<PostOnPage, number>();
  for (const [post, own] of byPost) {
    // Some sites declare 0 for every post, beside the number that they show.
    const declared = declaredLikes(own);
    const count = declared || (shownLikes(own) ?? declared);
    if (count !== null) counts.set(post, count);
  }
  return areTotals(counts) ? new Map() : counts;
}
