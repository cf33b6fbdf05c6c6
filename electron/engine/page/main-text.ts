import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import type { MainText, PlacedLink } from '../../../shared/topics.ts';
import type { Box } from './boxes.ts';
import { boxesOf } from './boxes.ts';
import { BLOCK_TAGS, collapseSpace, contains, textOf, UNREAD_TAGS } from './dom.ts';
import type { Page } from './parse.ts';

/** A `<main>` with less of the prose than this is misplaced. */
const MIN_MAIN_SHARE = 0.25;
/** A long book on one page is judged and searched by its start. */
const MAX_TEXT_LENGTH = 200_000;
const MAX_ANCHOR_LENGTH = 200;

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
  const boxes = boxesOf(page);
  const unlinked = (box: Box | undefined): number => (box ? box.text - box.anchorText : 0);
  const main = boxes.find(
    (box) =>
      (box.element.name === 'main' || box.element.attribs.role === 'main') &&
      unlinked(box) >= MIN_MAIN_SHARE * unlinked(boxes[0]),
  )?.element;
  const heading = find((element) => element.name === 'h1' && (!main || contains(main, element)));
  const margins = new Set(boxes.flatMap((box) => (box.inMargin && !box.parent?.inMargin ? box.element : [])));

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
    if (!isTag(node) || UNREAD_TAGS.has(node.name) || margins.has(node) || 'hidden' in node.attribs) return;
    if (node.name === 'a') offsets.set(node, text.length);
    if (BLOCK_TAGS.has(node.name)) gap = '\n';
    for (const child of node.children) visit(child);
    if (BLOCK_TAGS.has(node.name)) gap = '\n';
  }
  const root = main ?? find(({ name }) => name === 'body');
  if (root) visit(root);

  const title = find(({ name }) => name === 'title');
  return {
    title: ((title && textOf(title)) || (heading && textOf(heading)) || '').slice(0, MAX_ANCHOR_LENGTH),
    text: text.slice(0, MAX_TEXT_LENGTH),
    links: followedLinks(page, offsets),
  };
}
