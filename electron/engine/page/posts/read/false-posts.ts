import type { Element } from 'domhandler';
import type { Post } from '../../../../../shared/page.ts';
import { commonest } from '../../../numbers.ts';
import { closest, depthOf } from '../../dom.ts';
import { hiddenElements } from '../../hidden.ts';
import type { Page } from '../../parse.ts';
import type { LocatedPost } from './locate.ts';

export interface PlacedPost extends LocatedPost {
  post: Post;
  record: Element;
}

/** A copy may be cut short, so its start is compared. */
const COMPARED_LENGTH = 80;

export function isHiddenPost(body: Element, page: Page): boolean {
  const hidden = hiddenElements(page);
  return hidden.size > 0 && closest(body, (element) => hidden.has(element)) !== null;
}

/** Sites dress the slots for adverts as posts, which stay empty without scripts. */
const isEmptySlot = ({ post }: PlacedPost): boolean =>
  !(post.sitePostId && post.authorUrl) &&
  [post.text, post.quotes, post.images, post.links, post.attachments].every(({ length }) => length === 0);

/** An advert has a name and perhaps a time, and nothing by which the site knows a post or a member. */
function withoutAdverts(placed: PlacedPost[]): PlacedPost[] {
  const identified = new Set(
    placed.flatMap(({ post, layout }) => (post.sitePostId && layout.isAlwaysIdentified ? layout : [])),
  );
  // A thread's first post is often marked up in a way of its own.
  return placed.filter(
    ({ post, layout }, at) => at === 0 || !identified.has(layout) || post.sitePostId || post.url || post.authorUrl,
  );
}

/** A post shown again, as an accepted answer or a preview, counts once: where it stands among its like. */
function withoutCopies(placed: PlacedPost[]): PlacedPost[] {
  const depths = new Map(placed.map((one) => [one, depthOf(one.body)]));
  const usualDepth = commonest([...depths.values()].reverse());
  const strangeness = (one: PlacedPost): number =>
    2 * Number(one.post.sitePostId === null) + Number(depths.get(one) !== usualDepth);
  const isCopyOf = (copy: PlacedPost, original: PlacedPost): boolean => {
    const [mine, theirs] = [copy.post, original.post];
    if (mine.sitePostId !== null) return mine.sitePostId === theirs.sitePostId;
    if (theirs.sitePostId !== null) return mine.text !== '' && mine.text === theirs.text;
    return (
      mine.text !== '' &&
      mine.author === theirs.author &&
      mine.postedAt === theirs.postedAt &&
      depths.get(copy) !== depths.get(original)
    );
  };
  const copies = new Set<PlacedPost>();
  for (const alike of Map.groupBy(placed, ({ post }) => post.text.slice(0, COMPARED_LENGTH)).values()) {
    const [original, ...others] = alike.toSorted((a, b) => strangeness(a) - strangeness(b)) as [PlacedPost];
    for (const other of others) if (isCopyOf(other, original)) copies.add(other);
  }
  return placed.filter((one) => !copies.has(one));
}

/** Leaves out what only looks like a post. An id that two different posts share is none. */
export function withoutFalsePosts(placed: PlacedPost[], page: Page): PlacedPost[] {
  const shown = placed.filter(({ body }) => !isHiddenPost(body, page));
  // A page that hides every post only waits for its scripts.
  const real = withoutCopies(withoutAdverts((shown.length > 0 ? shown : placed).filter((one) => !isEmptySlot(one))));
  const ids = new Set<string | null>();
  for (const { post } of real) {
    if (ids.has(post.sitePostId)) post.sitePostId = null;
    ids.add(post.sitePostId);
  }
  return real;
}
