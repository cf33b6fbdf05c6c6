import type { Element } from 'domhandler';
import type { CustomField } from '../../../../../shared/template.ts';
import { commonAncestor, depthOf } from '../../dom.ts';
import type { Page } from '../../parse.ts';
import { select } from '../../select.ts';
import { type Located, type LocatedPost, recordOf } from '../read/locate.ts';
import { joined, piecesOf, valueAfter } from './labels.ts';

/** A field is a detail of its post. A match that holds more than this is some other part of the page. */
const MAX_VALUE_LENGTH = 2000;

const placesOf = ({ elements }: Page): Map<Element, number> => new Map(elements.map((element, at) => [element, at]));

const partsOf = ({ body, author, time, id }: LocatedPost): Element[] => [
  body,
  ...[author, time, id].flatMap((part) => part?.element ?? []),
];

/** Gives the post that an element belongs to: of the two around it, the one with a part that is nearer in the tree. */
export function ownersAmong(page: Page, posts: LocatedPost[]): (element: Element) => LocatedPost | undefined {
  const placeOf = (element: Element): number => page.once(placesOf).get(element) ?? 0;
  return (element) => {
    const place = placeOf(element);
    // The first post after the element, by halving: a page may hold thousands.
    let [low, high] = [0, posts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((posts[middle] as LocatedPost).index <= place) low = middle + 1;
      else high = middle;
    }
    const nearness = (post: LocatedPost | undefined): number =>
      Math.max(-1, ...(post ? partsOf(post) : []).map((part) => depthOf(commonAncestor(element, part))));
    const [previous, next] = [posts[low - 1], posts[low]];
    // Among siblings the tree says nothing, and a post begins with its first part.
    const hasBegun = !!next && partsOf(next).some((part) => placeOf(part) <= place);
    const at = (nearness(next) - nearness(previous) || (hasBegun ? 1 : -1)) > 0 ? low : low - 1;
    const post = posts[at];
    if (!post) return undefined;
    const record = recordOf(post, posts[at - 1], posts[at + 1]);
    // A detail may stand beside the record, or in the next row of its table.
    return nearness(post) >= depthOf(record) - (record.name === 'td' ? 2 : 1) ? post : undefined;
  };
}

/** Each post's own fields, by name. */
export function locateCustom(page: Page, fields: CustomField[], posts: LocatedPost[]): Map<string, Located<string>>[] {
  const found = new Map(posts.map((post) => [post, new Map<string, Located<string>>()]));
  const ownerOf = ownersAmong(page, posts);
  for (const { name, selector, label } of fields) {
    for (const { element } of select(page, selector)) {
      const values = found.get(ownerOf(element) as LocatedPost);
      if (!values || values.has(name)) continue;
      const read = label ? valueAfter(element, label) : { element, value: joined(piecesOf(element)) };
      if (read?.value && read.value.length <= MAX_VALUE_LENGTH) values.set(name, read);
    }
  }
  return [...found.values()];
}

export const readCustom = (page: Page, fields: CustomField[], posts: LocatedPost[]): Record<string, string>[] =>
  locateCustom(page, fields, posts).map((values) =>
    Object.fromEntries([...values].map(([name, { value }]) => [name, value])),
  );
