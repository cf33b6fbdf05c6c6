import type { Element } from 'domhandler';
import type { IdLocator, Locator, PostLayout, PostTemplate, TextPart } from '../../../../../shared/template.ts';
import type { DateContext, FoundDate } from '../../dates/parse-date.ts';
import { labelledDate } from '../../dates/shows-time.ts';
import { closest, commonAncestor, contains, depthOf, parentElement } from '../../dom.ts';
import { HINTS, namesOf } from '../../hints.ts';
import type { Page } from '../../parse.ts';
import { matcherForAny, select } from '../../select.ts';
import { lastingUrl } from './lasting-url.ts';
import { nameOf } from './name-value.ts';
import { readPart } from './text-part.ts';
import { timeOf } from './time-value.ts';

export interface Located<Value> {
  element: Element;
  value: Value;
  /** Set where only that line of the element gives it. */
  line?: TextPart['line'];
}

/** Where one post's parts are on a page. */
export interface LocatedPost {
  layout: PostLayout;
  body: Element;
  /** The body's place in `page.elements`. */
  index: number;
  author?: Located<string>;
  time?: Located<FoundDate>;
  id?: Located<string>;
  permalink?: Located<string>;
}

/** The id that follows `prefix` in an attribute's value; with no prefix, the whole value. */
export function idIn(element: Element, { attribute, prefix }: Pick<IdLocator, 'attribute' | 'prefix'>): string | null {
  const value = element.attribs[attribute];
  const at = value?.indexOf(prefix) ?? -1;
  if (!value || at < 0) return null;
  return prefix ? (/^\d+/.exec(value.slice(at + prefix.length))?.[0] ?? null) : value;
}

export function findBodies(page: Page, layouts: PostLayout[]): LocatedPost[] {
  const matches = layouts.flatMap((layout) =>
    select(page, layout.body).map(({ element, index }) => ({ layout, body: element, index })),
  );
  const posts: LocatedPost[] = [];
  // The sort is stable, so an element that two layouts match stays with the first.
  for (const post of matches.sort((a, b) => a.index - b.index)) {
    const previous = posts.at(-1);
    const isInside =
      !!previous &&
      contains(previous.body, post.body) &&
      (previous.body === post.body || previous.layout.extent !== 'record');
    if (!isInside && !HINTS.signature.test(namesOf(post.body))) posts.push(post);
  }
  return posts;
}

const closeness = (element: Element, post: LocatedPost | undefined): number =>
  post ? depthOf(commonAncestor(element, post.body)) : -1;

interface Match {
  element: Element;
  /** The depth of the lowest element that holds both this and the body. */
  closeness: number;
}

function closestFirst(matches: Match[], side: Locator['side']): Element[] {
  // Among siblings the tree says nothing, and the nearest in order is meant.
  const areSiblings =
    matches.length > 1 && matches.every(({ element, closeness }) => depthOf(element) === closeness + 1);
  if (side === 'before' && areSiblings) matches.reverse();
  return matches.sort((a, b) => b.closeness - a.closeness).map(({ element }) => element);
}

/**
 * Gives each match to the body on the locator's side of it, unless the body on its other side is closer in the tree.
 * This needs no element around each post, so it serves as well for posts of several rows and for nested replies.
 */
function matchesByPost(
  page: Page,
  all: LocatedPost[],
  layout: PostLayout,
  { selector, side }: Locator,
): Map<LocatedPost, Match[]> {
  // Comments may stand between a post and its byline.
  const posts = all.filter((post) => post.layout === layout || !post.layout.isComment);
  const comments = all.filter((post) => post.layout !== layout && post.layout.isComment);
  const records = new Map(
    posts.flatMap((post) => (post.layout.extent === 'record' ? [[post.body, post] as const] : [])),
  );
  const found = new Map<LocatedPost, Match[]>();
  let [next, nextComment] = [0, 0];
  for (const { element, index } of select(page, selector)) {
    while (index > (posts[next]?.index ?? Infinity)) next++;
    const [nearest, rival] = side === 'before' ? [posts[next], posts[next - 1]] : [posts[next - 1], posts[next]];
    const record =
      records.size > 0 && (side === 'after' || records.has(element))
        ? records.get(closest(element, (at) => records.has(at)) ?? element)
        : undefined;
    const owner = record ?? nearest;
    const near = closeness(element, owner);
    if (!owner || (!record && closeness(element, rival) > near)) continue;
    while (index > (comments[nextComment]?.index ?? Infinity)) nextComment++;
    if ([comments[nextComment - 1], comments[nextComment]].some((comment) => closeness(element, comment) > near))
      continue;
    if (!found.has(owner)) found.set(owner, []);
    found.get(owner)?.push({ element, closeness: near });
  }
  return found;
}

type Field = 'author' | 'time' | 'id' | 'permalink';

/** Finds the posts of a page, and in each the first element that gives a value for each field. */
export function locatePosts(page: Page, template: PostTemplate, context: DateContext): LocatedPost[] {
  const isSignature = matcherForAny(template.taught.includes('signature') ? template.signature : []);
  const isSkipped = matcherForAny(template.skip ?? []);
  const posts = findBodies(page, template.layouts).filter(
    ({ body }) => !isSignature(body) && !(template.skip && closest(body, isSkipped)),
  );

  function fill<F extends Field>(
    layout: PostLayout,
    field: F,
    read: (element: Element, locator: PostLayout[F][number]) => NonNullable<LocatedPost[F]>['value'] | null,
  ): void {
    const isWanting = (post: LocatedPost): boolean => post.layout === layout && !post[field];
    for (const locator of layout[field]) {
      if (!posts.some(isWanting)) return;
      for (const [post, matches] of matchesByPost(page, posts, layout, locator)) {
        for (const element of closestFirst(matches, locator.side)) {
          const value = isWanting(post) && read(element, locator);
          if (value) Object.assign(post, { [field]: { element, value, line: locator.line } });
        }
      }
    }
  }

  for (const layout of template.layouts) {
    fill(layout, 'author', (element, locator) => nameOf(element, context, locator));
    fill(layout, 'time', (element, { line }) =>
      line ? labelledDate(readPart(element, { line }) ?? '', context) : timeOf(element, context),
    );
    fill(layout, 'id', idIn);
    fill(layout, 'permalink', (element) => lastingUrl(element.attribs.href, page));
  }
  // What shares the body's markup but has no byline is a signature, a poll or a column heading.
  return posts.filter(({ layout, author, time }) => author || time || layout.author.length + layout.time.length === 0);
}

/** The element that holds all the located parts of a post, or as many as it can without holding another post. */
export function recordOf(post: LocatedPost, previous: LocatedPost | undefined, next: LocatedPost | undefined): Element {
  const parts = [post.author, post.time, post.id].flatMap((part) => part?.element ?? []);
  const whole = parts.reduce(commonAncestor, post.body);
  const isShared = (element: Element): boolean =>
    (!!previous && contains(element, previous.body)) || (!!next && contains(element, next.body));
  let record = post.body;
  for (let up = parentElement(record); up && record !== whole && !isShared(up); up = parentElement(up)) record = up;
  return record;
}
