import { type Element, isTag, isText } from 'domhandler';
import { showsTime } from './dates/shows-time.ts';
import { collapseSpace, isLink, UNREAD_TAGS } from './dom.ts';
import { isMargin } from './margin.ts';
import type { Page } from './parse.ts';

/** A run of text this long is a sentence, not a label. */
const MIN_PROSE_LENGTH = 60;

const CONTENT_TAGS = new Set(['h1', 'main']);
const PRICE = /[$€£¥₹₽] ?\d|\d ?(?:[€₽元円]|(?:kr|zł|EUR|CHF|руб)(?!\p{L}))|^\d{1,4}[.,]\d\d$/u;
const WIDE_CHARACTERS = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;
const COUNT = /^[^\d]{0,14}\d[\d.,\s]{0,9}[^\d]{0,14}$/;
/** Tags that a row gains when it is unread or pinned. */
const EMPHASIS_TAGS = new Set(['b', 'strong', 'i', 'em', 'font', 'span']);
const INVISIBLE_TAGS = new Set([...UNREAD_TAGS, 'head']);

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
};

export type Measures = typeof EMPTY_MEASURES;
const MEASURE_NAMES = Object.keys(EMPTY_MEASURES) as (keyof Measures)[];

/** A visible element, with the measures of all that it holds. */
export interface Box extends Measures {
  element: Element;
  parent: this | null;
  children: this[];
  /** Its place among its parent's children. */
  position: number;
  /** It and what it holds are the page's boxes from `index` up to, but not including, `end`. */
  index: number;
  end: number;
  /** A hash of the tag names from the root down to it. */
  path: number;
  /** The same, but the cells of a row differ, and emphasis counts for nothing: the same down a list's column. */
  place: number;
  /** The text that stands directly in it. */
  ownText: string;
  isInLink: boolean;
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

function addText(box: Box, text: string): void {
  if (!text) return;
  box.ownText += box.ownText ? ` ${text}` : text;
  const length = lengthOf(text);
  box.text += length;
  box.leaves++;
  if (box.isInLink) box.anchorText += length;
  if (showsTime(text)) box.times++;
  else if (length < MIN_PROSE_LENGTH && PRICE.test(text)) box.prices++;
  else if (COUNT.test(text)) box.counts++;
  else if (!box.isInLink && length >= MIN_PROSE_LENGTH) box.prose += length;
}

function measure(element: Element, parent: Box | null, boxes: Box[]): Box {
  const isAnchor = isLink(element);
  const position = parent?.children.length ?? 0;
  const step = element.name === 'td' ? `td${position}` : element.name;
  const box: Box = {
    ...EMPTY_MEASURES,
    element,
    parent,
    children: [],
    position,
    index: boxes.length,
    end: 0,
    path: extendPath(parent?.path ?? 1, element.name),
    place: parent && EMPHASIS_TAGS.has(step) ? parent.place : extendPath(parent?.place ?? 1, step),
    ownText: '',
    isInLink: isAnchor || !!parent?.isInLink,
    inMargin: false,
    links: Number(isAnchor),
    images: Number(element.name === 'img'),
    landmarks: Number(CONTENT_TAGS.has(element.name)),
  };
  boxes.push(box);
  for (const child of element.children) {
    if (isText(child)) addText(box, collapseSpace(child.data));
    if (!isTag(child) || INVISIBLE_TAGS.has(child.name)) continue;
    const childBox = measure(child, box, boxes);
    box.children.push(childBox);
    addMeasures(box, childBox);
  }
  box.end = boxes.length;
  const { datetime, title } = element.attribs;
  if (element.name === 'time' || datetime !== undefined) box.times = 1;
  else if (box.times === 0 && title && box.leaves === 1 && showsTime(title)) box.times = 1;
  return box;
}

/** Every visible element, in document order, measured in one pass. The first is the root. */
export function measurePage(page: Page): Box[] {
  const boxes: Box[] = [];
  const root = measure(page.elements[0] as Element, null, boxes);
  for (const box of boxes) box.inMargin = box.parent?.inMargin || isMargin(box, root.text);
  return boxes;
}

export const boxesOf = (page: Page): Box[] => page.once(measurePage);

/** True also when both are the same box. They must be of one page. */
export const holds = (outer: Box, inner: Box): boolean => outer.index <= inner.index && inner.index < outer.end;

/** The given boxes and what they hold, up to `limit` for each. */
export const boxesWithin = (page: Page, parts: Box[], limit: number = Number.POSITIVE_INFINITY): Box[] =>
  parts.flatMap((part) => boxesOf(page).slice(part.index, Math.min(part.end, part.index + limit)));
