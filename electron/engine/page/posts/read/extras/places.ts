import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import type { Post } from '../../../../../../shared/page.ts';
import { closest, collapseSpace, depthOf, isHidden, parentElement, UNREAD_TAGS } from '../../../dom.ts';
import { HINTS, namesOf } from '../../../hints.ts';

/** A post, and where its parts are on the page. */
export interface PostOnPage {
  post: Post;
  record: Element;
  body: Element;
  author?: { element: Element };
  time?: { element: Element };
}

/** An element whose names suggest that it shows something of interest. */
export interface Sign {
  element: Element;
  names: string;
}

/** A post's buttons and votes may lie this far outside the element that holds its byline and its words. */
const MAX_LEVELS_AROUND = 4;
const ELSEWHERE =
  / (?:suggested|popular|trending|cloud|menu|nav|navbar|more topics) |side ?bar|widget|related|similar|recommend/;

export const isConcealed = ({ element, names }: Sign): boolean =>
  isHidden(element) || / (?:hidden(?! (?:xs|sm|md|lg|empty))|hide|d none|dno) /.test(names);

/** The texts under an element, each by itself, so that two counts side by side do not read as one number. */
export function piecesOf(node: AnyNode, pieces: string[] = []): string[] {
  if (isText(node) && /\S/.test(node.data)) pieces.push(collapseSpace(node.data));
  if (isTag(node) && !UNREAD_TAGS.has(node.name)) for (const child of node.children) piecesOf(child, pieces);
  return pieces;
}

/** Tells which post an element belongs to. */
export class PostPlaces {
  readonly posts: PostOnPage[];
  /** For each element that holds a body, the posts whose bodies it holds. */
  readonly #held = new Map<Element, PostOnPage[]>();

  constructor(posts: PostOnPage[]) {
    this.posts = posts;
    for (const post of posts) {
      for (let at: Element | null = post.body; at; at = parentElement(at)) {
        const held = this.#held.get(at);
        if (held) held.push(post);
        else this.#held.set(at, [post]);
      }
    }
  }

  holdsPost(element: Element): boolean {
    return this.#held.has(element);
  }

  /** The element and those around it that hold no post, and the first that does. */
  pathOf(element: Element): { path: Element[]; holder: Element | null } {
    const path: Element[] = [];
    let holder: Element | null = element;
    for (; holder && !this.#held.has(holder); holder = parentElement(holder)) path.push(holder);
    return { path, holder };
  }

  /** The post that an element wraps: the only one in it, or the one that the others in it are nested under. */
  wrappedBy(holder: Element | null): PostOnPage | undefined {
    const [first, second] = (holder && this.#held.get(holder)) ?? [];
    if (!first || holder?.name === 'body' || holder?.name === 'main') return undefined;
    if (second && (first.post.isOpening || depthOf(second.body) <= depthOf(first.body))) return undefined;
    const isNear =
      closest(first.record, (at) => at === holder, MAX_LEVELS_AROUND) ??
      closest(first.body, (at) => at === holder && depthOf(at) >= depthOf(first.record));
    return isNear ? first : undefined;
  }

  isInBody(element: Element): boolean {
    const { holder } = this.pathOf(element);
    return !!holder && this.#held.get(holder)?.[0]?.body === holder;
  }

  /** Whether an element lies in a part of the page that is about other threads, or in a signature. */
  isElsewhere(element: Element): boolean {
    return this.pathOf(element).path.some((at) => {
      const names = namesOf(at);
      return at.name === 'nav' || at.name === 'aside' || ELSEWHERE.test(names) || HINTS.signature.test(names);
    });
  }
}
