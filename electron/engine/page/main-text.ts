import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import type { MainText, PlacedLink } from '../../../shared/topics.ts';
import { BLOCK_TAGS, collapseSpace, contains, textOf, UNREAD_TAGS } from './dom.ts';
import type { Page } from './parse.ts';

/** Furniture however much they hold. */
const LANDMARK_TAGS: ReadonlySet<string> = new Set(['nav', 'aside', 'footer']);
const FURNITURE_TAGS: ReadonlySet<string> = new Set([...LANDMARK_TAGS, 'header', 'form', 'dialog', 'button']);
const FURNITURE_ROLE = /^(navigation|banner|contentinfo|complementary|search|dialog|menu|menubar)$/;
const FURNITURE_NAME =
  /(^|[\s_-])(nav|navbar|navigation|navbox|menu|sidebar|footer|masthead|breadcrumbs?|cookies?|consent|share|social|advert|ads)($|[\s_-])/i;
/** Some sites wrap the whole page in a form, or in a class such as "has-sidebar". What holds this much prose is content. */
const MAX_FURNITURE_SHARE = 0.5;
/** A `<main>` with less of the prose than this is misplaced. */
const MIN_MAIN_SHARE = 0.25;
/** A long book on one page is judged and searched by its start. */
const MAX_TEXT_LENGTH = 200_000;
const MAX_ANCHOR_LENGTH = 200;

/** The length of the text outside links, under each element. */
function proseLengths(page: Page): Map<Element, number> {
  const lengths = new Map<Element, number>();
  for (const element of page.elements.toReversed()) {
    let length = 0;
    for (const child of element.name === 'a' || UNREAD_TAGS.has(element.name) ? [] : element.children) {
      if (isText(child)) length += child.data.trim().length;
      else if (isTag(child)) length += lengths.get(child) ?? 0;
    }
    lengths.set(element, length);
  }
  return lengths;
}

function looksLikeFurniture({ name, attribs }: Element, isInMain: boolean): boolean {
  // Inside the content, a header holds the headline.
  if (name === 'header' && isInMain) return false;
  return (
    FURNITURE_TAGS.has(name) ||
    attribs.hidden !== undefined ||
    FURNITURE_ROLE.test(attribs.role ?? '') ||
    FURNITURE_NAME.test(`${attribs.id ?? ''} ${attribs.class ?? ''}`)
  );
}

function anchorOf(element: Element): string {
  const image = element.children.find((child) => isTag(child) && child.name === 'img') as Element | undefined;
  const named = element.attribs['aria-label'] ?? element.attribs.title ?? image?.attribs.alt ?? '';
  return (textOf(element) || collapseSpace(named)).slice(0, MAX_ANCHOR_LENGTH);
}

function followedLinks(page: Page, offsets: Map<Element, number>): PlacedLink[] {
  const forbidsAll = page.elements.some(
    ({ name, attribs }) =>
      name === 'meta' && attribs.name?.toLowerCase() === 'robots' && /\b(nofollow|none)\b/i.test(attribs.content ?? ''),
  );
  if (forbidsAll) return [];
  return page.links
    .filter(({ element }) => !/\bnofollow\b/i.test(element.attribs.rel ?? ''))
    .map(({ url, element }) => ({ url, anchor: anchorOf(element), at: offsets.get(element) ?? -1 }));
}

/** What a page says, without its menus, side bars and footers, and where its links stand in that. */
export function mainText(page: Page): MainText {
  const find = (test: (element: Element) => boolean): Element | undefined => page.elements.find(test);
  const lengths = proseLengths(page);
  const body = find(({ name }) => name === 'body');
  const shareOf = (element: Element): number => (lengths.get(element) ?? 0) / ((body && lengths.get(body)) || 1);
  const main = find(
    (element) => (element.name === 'main' || element.attribs.role === 'main') && shareOf(element) >= MIN_MAIN_SHARE,
  );
  const heading = find((element) => element.name === 'h1' && (!main || contains(main, element)));
  const isFurniture = (element: Element): boolean =>
    looksLikeFurniture(element, main !== undefined) &&
    (shareOf(element) < MAX_FURNITURE_SHARE || LANDMARK_TAGS.has(element.name));

  const offsets = new Map<Element, number>();
  let text = '';
  let gap = '';
  function write(data: string): void {
    const words = collapseSpace(data);
    if (/^\s/.test(data)) gap ||= ' ';
    if (!words) return;
    text += text ? gap + words : words;
    gap = /\s/.test(data.at(-1) ?? '') ? ' ' : '';
  }
  function visit(node: AnyNode): void {
    if (text.length >= MAX_TEXT_LENGTH) return;
    if (isText(node)) write(node.data);
    if (!isTag(node) || UNREAD_TAGS.has(node.name) || (node !== main && node !== body && isFurniture(node))) return;
    if (node.name === 'a') offsets.set(node, text.length);
    if (BLOCK_TAGS.has(node.name)) gap = '\n';
    for (const child of node.children) visit(child);
    if (BLOCK_TAGS.has(node.name)) gap = '\n';
  }
  const root = main ?? body;
  if (root) visit(root);

  const title = find(({ name }) => name === 'title');
  return {
    title: ((title && textOf(title)) || (heading && textOf(heading)) || '').slice(0, MAX_ANCHOR_LENGTH),
    text: text.slice(0, MAX_TEXT_LENGTH),
    links: followedLinks(page, offsets),
  };
}
