import type { Element } from 'domhandler';
import { score } from '../../ml/linear.ts';
import { likeness, maximum, ratio, shareOf, sum } from '../../numbers.ts';
import { type Box, boxesOf, type Measures, totalOf } from '../boxes.ts';
import { kindOf, textOf } from '../dom.ts';
import { LAYOUT_WEIGHTS, type LayoutFeatures } from '../layout-weights.ts';
import type { Page } from '../parse.ts';
import { linkColumns } from './link-columns.ts';
import type { Mark } from './rows.ts';
import { findRows } from './rows.ts';
import { shapeOf } from './shapes.ts';

/** Bounds the work on a page of very many columns. */
const MAX_CANDIDATES = 24;
/** Rows of one list are at least this alike, though they differ by badges, pagers and avatars. */
const MIN_LIKENESS = 0.4;
/** A record spans at most this many siblings, such as a head row, a body row and a row of buttons. */
const MAX_PARTS = 4;
/** Past these a record says no more of being the page's content; a wrapper of many records must not outweigh them. */
const FULL_TEXT = 1500;
const FULL_LEAVES = 5;
/** The share of a record's text above which it is all links. */
const MENU_ANCHOR_SHARE = 0.95;

/** A row of a board, or a post. It may span sibling elements. */
export type PageRecord = Element[];

export interface RecordList {
  /** In document order. A nested reply lies inside the record that it answers. */
  records: PageRecord[];
  /** The same records with their measures. */
  boxes: Box[][];
  /** Comparable within one page: the higher, the more the list looks like the page's content. */
  score: number;
}

const headOf = (record: Box[]): Box => record[0] as Box;

const sizeOf = ({ text, leaves }: Measures): number =>
  Math.sqrt(Math.min(text, FULL_TEXT)) * Math.min(1, leaves / FULL_LEAVES) ** 2;

/** The same trail or row of buttons, above the content and below it. */
function isRepeatedBar(records: Box[][]): boolean {
  const [first, second] = records.map(headOf);
  if (!first || !second || records.length > 2 || first.text !== second.text) return false;
  return textOf(first.element) === textOf(second.element);
}

/** The size is a logarithm, and the rest are shares of the records. */
export function listFeatures(records: Box[][]): LayoutFeatures<'list'> {
  const totals = records.map(totalOf);
  const sizes = totals.map(sizeOf);
  return {
    // The largest record counts half: two unlike parts of a page's frame are not much of a list.
    size: Math.log1p(sum(sizes) - maximum(sizes) / 2),
    timed: shareOf(totals, ({ times }) => times > 0),
    unlinked: shareOf(totals, ({ links }) => links === 0),
    allLinks: shareOf(
      totals,
      ({ times, anchorText, text }) => times === 0 && ratio(anchorText, text) > MENU_ANCHOR_SHARE,
    ),
    inMargin: shareOf(records, (record) => headOf(record).inMargin),
  };
}

function scoreOf(records: Box[][]): number {
  const features = listFeatures(records);
  return features.size === 0 || isRepeatedBar(records) ? 0 : Math.exp(score(LAYOUT_WEIGHTS.list, features));
}

/** Nested replies stand at many depths, so only the nearest tags say where in its record a box is. */
const nearPlaceOf = ({ element, parent }: Box): string =>
  [element, parent?.element, parent?.parent?.element].map((at) => at && `${at.name}.${kindOf(at)}`).join();

/** The links and the times that stand in line with each other. */
function markColumns(page: Page): Mark[][] {
  const times = boxesOf(page).filter((box) => box.times > 0 && box.children.every((child) => child.times === 0));
  const timeColumns = [Map.groupBy(times, (box) => box.place), Map.groupBy(times, nearPlaceOf)].flatMap((by) => [
    ...by.values(),
  ]);
  return [...page.once(linkColumns), ...timeColumns.map((column) => column.map((box) => ({ box, key: box.index })))];
}

/** Each row with the siblings after it, as many as stand between any two rows. */
function withFurtherParts(rows: Box[]): Box[][] {
  const after = (row: Box): Box[] =>
    (row.parent?.children.slice(row.position + 1, row.position + 2 * MAX_PARTS) ?? []).filter((box) => box.text > 0);
  const gaps = rows.flatMap((row, at) =>
    rows[at + 1]?.parent === row.parent ? after(row).indexOf(rows[at + 1] as Box) : [],
  );
  const gap = gaps.length > 0 ? gaps.reduce((least, one) => Math.min(least, one)) : 0;
  return rows.map((row) => [row, ...(gap < MAX_PARTS ? after(row).slice(0, Math.max(gap, 0)) : [])]);
}

/** The records that are built like the one of middle size, or hold all that it does, as a post with replies in it. */
function alikeAmong(records: Box[][]): Box[][] {
  const extentOf = (record: Box[]): number => headOf(record).end - headOf(record).index;
  const model = headOf(records.toSorted((a, b) => extentOf(a) - extentOf(b))[(records.length - 1) >> 1] as Box[]);
  const shape = shapeOf(model);
  return records.filter((record) => {
    const head = headOf(record);
    const isKin = head.element.name === model.element.name && head.inMargin === model.inMargin;
    return (
      isKin &&
      (likeness(shape, shapeOf(head)) >= MIN_LIKENESS ||
        (head.times > model.times && model.times > 0 && shape.isSubsetOf(shapeOf(head))))
    );
  });
}

const recordsByColumn = (page: Page): Box[][][] =>
  markColumns(page)
    .map((column) => withFurtherParts([...new Set(findRows(column).map(({ row }) => row))]))
    .filter((list) => list.length > 1);

/** Every list that a page's best one is chosen from, whatever the weights. */
export const candidateLists = (page: Page): Box[][][] =>
  recordsByColumn(page)
    .map(alikeAmong)
    .filter((list) => list.length > 1 && !isRepeatedBar(list));

/** The page's lists, best first. No element is a part of two lists, though lists may nest. */
export function findRecordLists(page: Page): RecordList[] {
  const ranked = (lists: Box[][][]): { boxes: Box[][]; score: number }[] =>
    lists
      .filter((list) => list.length > 1)
      .map((list) => ({ boxes: list, score: scoreOf(list) }))
      .sort((a, b) => b.score - a.score);
  const candidates = ranked(recordsByColumn(page));
  const distinct = candidates.filter((list, at) => list.score !== candidates[at - 1]?.score).slice(0, MAX_CANDIDATES);
  const taken = new Set<Box>();
  const lists: RecordList[] = [];
  for (const list of ranked(distinct.map(({ boxes }) => alikeAmong(boxes)))) {
    const parts = list.boxes.flat();
    if (parts.some((part) => taken.has(part))) continue;
    for (const part of parts) taken.add(part);
    lists.push({ ...list, records: list.boxes.map((record) => record.map((part) => part.element)) });
  }
  return lists;
}
