import { type Element, isTag, isText } from 'domhandler';
import { collapseSpace, UNREAD_TAGS } from './dom.ts';
import { looksLikeTime } from './layout/times.ts';
import type { Page } from './parse.ts';

/** A run of text this long is a sentence, not a label. */
const MIN_PROSE_LENGTH = 60;
/** A part that is marked as a margin but holds more of the page's text than this is a wrapper of the content. */
const MAX_MARGIN_SHARE = 0.6;

const MARGIN_TAGS = new Set(['nav', 'aside', 'footer', 'header', 'dialog']);
const MARGIN_ROLES = /^(?:navigation|complementary|contentinfo|banner|menu|menubar|dialog)$/;
/** A hint only. Names such as "with-sidebar" belong to the content's wrapper. */
const MARGIN_NAMES =
  /(?<!(?:with|has|no|message|post)[-_]?)(?:side-?bar|footer|menu|navbar|modal|cookie|related|similar)/i;
const CONTENT_TAGS = new Set(['h1', 'main']);
const PRICE = /[$€£¥₹₽] ?\d|\d ?(?:[€₽元円]|(?:kr|zł|EUR|CHF|руб)(?!\p{L}))|^\d{1,4}[.,]\d\d$/u;
const WIDE_CHARACTERS = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;
const COUNT = /^[^\d]{0,14}\d[\d.,\s]{0,9}[^\d]{0,14}$/;
const INVISIBLE_TAGS = new Set([...UNREAD_TAGS, 'head', 'link', 'meta']);

const EMPTY_MEASURES = {
  /** Lengths are in Latin characters: see `lengthOf`. */
  text: 0,
  anchorText: 0,
  /** Text in sentences, outside links. */
  prose: 0,
  /** Runs of text. */
  leaves: 0,
  links: 0,
  times: 0,
  /** Leaves that are one number, with at most a short label: replies, views, votes. */
  counts: 0,
  prices: 0,
  images: 0,
  /** Elements that mark the page's content: its main heading and `<main>`. */
  landmarks: 0,
  elements: 0,
};

export type Measures = typeof EMPTY_MEASURES;
const MEASURE_NAMES = Object.keys(EMPTY_MEASURES) as (keyof Measures)[];

/** A visible element, with the measures of all that it holds. */
export interface Box extends Measures {
  element: Element;
  parent: Box | null;
  children: Box[];
  /** Its place in `boxesOf(page)`. What it holds follows it there, `elements - 1` boxes in all. */
  order: number;
  /** A hash of the tag names from the root down to it. */
  path: number;
  /** Whether it lies in a menu, side bar, header or footer. */
  inMargin: boolean;
}

/** A Chinese, Japanese or Korean character says about as much as three Latin ones. */
export const lengthOf = (text: string): number => text.length + 2 * (text.match(WIDE_CHARACTERS)?.length ?? 0);

export function extendPath(path: number, name: string): number {
  let hash = path;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 16777619);
  return hash >> 1;
}

function addMeasures(total: Measures, part: Measures): Measures {
  for (const name of MEASURE_NAMES) total[name] += part[name];
  return total;
}

export const totalOf = (parts: Measures[]): Measures => parts.reduce(addMeasures, { ...EMPTY_MEASURES });

function addText(box: Box, text: string, inLink: boolean): void {
  if (!text) return;
  const length = lengthOf(text);
  box.text += length;
  box.leaves++;
  if (inLink) box.anchorText += length;
  if (looksLikeTime(text)) box.times++;
  else if (length < MIN_PROSE_LENGTH && PRICE.test(text)) box.prices++;
  else if (COUNT.test(text)) box.counts++;
  else if (!inLink && length >= MIN_PROSE_LENGTH) box.prose += length;
}

function measure(element: Element, parent: Box | null, inLink: boolean, boxes: Box[]): Box {
  const path = extendPath(parent?.path ?? 1, element.name);
  const box: Box = { ...EMPTY_MEASURES, element, parent, children: [], order: boxes.length, path, inMargin: false };
  const isLink = element.name === 'a' && element.attribs.href !== undefined;
  boxes.push(box);
  box.elements = 1;
  box.links = Number(isLink);
  box.images = Number(element.name === 'img');
  box.landmarks = Number(CONTENT_TAGS.has(element.name));
  for (const child of element.children) {
    if (isText(child)) addText(box, collapseSpace(child.data), inLink || isLink);
    if (!isTag(child) || INVISIBLE_TAGS.has(child.name)) continue;
    const childBox = measure(child, box, inLink || isLink, boxes);
    box.children.push(childBox);
    addMeasures(box, childBox);
  }
  const { datetime, title } = element.attribs;
  if (element.name === 'time' || datetime !== undefined) box.times = 1;
  else if (box.times === 0 && title && box.leaves === 1 && looksLikeTime(title)) box.times = 1;
  return box;
}

function isMarkedAsMargin({ element, landmarks }: Box): boolean {
  const { role = '', id = '', class: names = '' } = element.attribs;
  if (MARGIN_TAGS.has(element.name) || MARGIN_ROLES.test(role)) return true;
  return landmarks === 0 && element.name !== 'article' && MARGIN_NAMES.test(`${id} ${names}`);
}

const boxesByPage = new WeakMap<Page, Box[]>();

/** Every visible element, in document order, measured in one pass. The first is the root. */
export function boxesOf(page: Page): Box[] {
  const known = boxesByPage.get(page);
  if (known) return known;
  const boxes: Box[] = [];
  const root = measure(page.elements[0] as Element, null, false, boxes);
  for (const box of boxes)
    box.inMargin = box.parent?.inMargin || (box.text < MAX_MARGIN_SHARE * root.text && isMarkedAsMargin(box));
  boxesByPage.set(page, boxes);
  return boxes;
}

/** The given boxes and what they hold, up to `limit` for each. */
export const boxesWithin = (page: Page, parts: Box[], limit: number = Number.POSITIVE_INFINITY): Box[] =>
  parts.flatMap((part) => boxesOf(page).slice(part.order, part.order + Math.min(part.elements, limit)));
