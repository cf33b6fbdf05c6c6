import type { Element } from 'domhandler';
import { maximum, ratio, sum } from '../../numbers.ts';
import { type Box, boxesOf, type Measures, totalOf } from '../boxes.ts';
import { textOf } from '../dom.ts';
import type { Page } from '../parse.ts';
import { boxLikeness, shapeOf } from './shapes.ts';

/** Siblings this alike are of one kind. Rows of one list differ by badges, pagers and avatars. */
const SIBLING_LIKENESS = 0.5;
/** A box elsewhere on the page needs more to join a list. */
const DISTANT_LIKENESS = 0.65;
/** A shape with fewer tag paths than this is a part of nearly any other. */
const MIN_POST_PATHS = 5;
/** Bounds that keep the search linear in the size of the page. */
const MAX_KINDS = 12;
const MAX_CANDIDATES = 16;
/** A record spans at most this many siblings, such as a head row, a body row and a row of buttons. */
const MAX_PARTS = 4;
/** A kind that follows this share of a list's records is a part of them. Adverts between records are rarer. */
const COMPANION_SHARE = 0.7;
/** Past these a record says no more of being the page's content; a wrapper of many records must not outweigh them. */
const FULL_TEXT = 1500;
const FULL_LEAVES = 5;
/** What a record counts for when it shows a time, has no link, is all links, or lies in a margin. */
const WEIGHTS = { timed: 3, unlinked: 0.3, menu: 0.3, margin: 0.2 };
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

function weightOf(measures: Measures): number {
  return (
    Math.sqrt(Math.min(measures.text, FULL_TEXT)) *
    Math.min(1, measures.leaves / FULL_LEAVES) ** 2 *
    (measures.times > 0 ? WEIGHTS.timed : 1) *
    (measures.links === 0 ? WEIGHTS.unlinked : 1) *
    (measures.times === 0 && ratio(measures.anchorText, measures.text) > MENU_ANCHOR_SHARE ? WEIGHTS.menu : 1)
  );
}

/** The same trail or row of buttons, above the content and below it. */
function isRepeatedBar(records: Box[][]): boolean {
  const [first, second] = records.map(headOf);
  if (!first || !second || records.length > 2 || first.text !== second.text) return false;
  return textOf(first.element) === textOf(second.element);
}

/** The heaviest record counts half: two unlike parts of a page's frame are not much of a list. */
function scoreOf(records: Box[][]): number {
  const weights = records.map((record) => weightOf(totalOf(record)) * (headOf(record).inMargin ? WEIGHTS.margin : 1));
  return isRepeatedBar(records) ? 0 : sum(weights) - maximum(weights) / 2;
}

/** For each sibling, the first sibling that is built like it. */
function sortIntoKinds(siblings: Box[]): Box[] {
  const kinds: Box[] = [];
  return siblings.map((sibling) => {
    const scores = kinds.map((kind) => boxLikeness(kind, sibling));
    const best = maximum(scores);
    if (best >= SIBLING_LIKENESS) return kinds[scores.indexOf(best)] as Box;
    if (kinds.push(sibling) > MAX_KINDS) kinds.shift();
    return sibling;
  });
}

/** A post's head row and body row can be built alike. They show as siblings with and without a time, in turn. */
function splitAlternating(siblings: Box[], kinds: Box[]): void {
  for (const places of Map.groupBy(kinds.keys(), (at) => kinds[at]).values()) {
    const members = places.map((at) => siblings[at] as Box);
    const turns = members.filter((member, at) => member.times > 0 === (at % 2 === 0)).length;
    if (members.length < 4 || members.length % 2 === 1 || turns < members.length) continue;
    for (const [at, place] of places.entries()) kinds[place] = members[at % 2] as Box;
  }
}

/** Each kind that repeats among a box's children makes a list; kinds that take turns make one together. */
function listsAmong(parent: Box): Box[][][] {
  const siblings = parent.children.filter((child) => child.text > 0);
  if (siblings.length < 2) return [];
  const kinds = sortIntoKinds(siblings);
  splitAlternating(siblings, kinds);
  const places = Map.groupBy(kinds.keys(), (at) => kinds[at]);
  const lists: Box[][][] = [];
  const companions = new Set<Box | undefined>();
  for (const [kind, starts] of places) {
    if (starts.length < 2 || companions.has(kind)) continue;
    const following = starts.map((start, at) =>
      kinds.slice(start + 1, Math.min(start + MAX_PARTS, starts[at + 1] ?? kinds.length)),
    );
    const turns = Map.groupBy(following.flat(), (other) => other);
    const isCompanion = (other: Box): boolean =>
      (turns.get(other)?.length ?? 0) >= COMPANION_SHARE * Math.max(starts.length, places.get(other)?.length ?? 0);
    const records = starts.map((start, at) =>
      siblings
        .slice(start, start + 1 + (following[at]?.length ?? 0))
        .filter((_, part) => kinds[start + part] === kind || isCompanion(kinds[start + part] as Box)),
    );
    lists.push(records);
    for (const other of turns.keys()) if (isCompanion(other)) companions.add(other);
  }
  return lists;
}

/** The record that starts at `head`, with the siblings after it that match the sample's further parts. */
function recordLike(sample: Box[], head: Box, boxes: Box[]): Box[] {
  const record = [head];
  let next = boxes[head.end];
  while (next && next.parent === head.parent && record.length < sample.length) {
    if (next.text > 0) {
      if (boxLikeness(sample[record.length] as Box, next) < SIBLING_LIKENESS) break;
      record.push(next);
    }
    next = boxes[next.end];
  }
  return record;
}

/** A post with replies inside it is built like a post, and more. */
const holdsReplies = (box: Box, post: Box): boolean =>
  box.element.name === post.element.name &&
  post.times > 0 &&
  box.times > post.times &&
  shapeOf(post).size >= MIN_POST_PATHS &&
  shapeOf(post).isSubsetOf(shapeOf(box));

/** Adds the records that lie in other containers (categories, stickies) or under a record (nested replies). */
function gather(records: Box[][], boxes: Box[]): Box[][] {
  const sample = records.toSorted((a, b) => headOf(a).end - headOf(a).index - (headOf(b).end - headOf(b).index))[
    records.length >> 1
  ] as Box[];
  const model = headOf(sample);
  const known = new Map(records.map((record) => [headOf(record), record]));
  const taken = new Set(records.flat());
  const gathered: Box[][] = [];
  let recordEnd = 0;
  for (const box of boxes) {
    const isNested = box.index < recordEnd && box.parent?.element.name === model.parent?.element.name;
    const mayJoin = (box.path === model.path || isNested) && box.inMargin === model.inMargin && box.leaves > 1;
    const joins =
      mayJoin && !taken.has(box) && (boxLikeness(model, box) >= DISTANT_LIKENESS || holdsReplies(box, model));
    // A record's own wrappers can look like it; a reply is a small part of what it lies in, or shows its own time.
    const isWrapper = box.index < recordEnd && box.times === headOf(gathered.at(-1) ?? sample).times;
    const record = known.get(box) ?? (joins && !isWrapper ? recordLike(sample, box, boxes) : null);
    if (!record) continue;
    gathered.push(record);
    for (const part of record) taken.add(part);
    recordEnd = Math.max(recordEnd, box.end);
  }
  return gathered;
}

/** The page's lists of repeated subtrees, best first. No element is a part of two lists, though lists may nest. */
export function findRecordLists(page: Page): RecordList[] {
  const boxes = boxesOf(page);
  const ranked = (lists: Box[][][]): { boxes: Box[][]; score: number }[] =>
    lists.map((list) => ({ boxes: list, score: scoreOf(list) })).sort((a, b) => b.score - a.score);
  const candidates = ranked(boxes.flatMap(listsAmong)).slice(0, MAX_CANDIDATES);
  const taken = new Set<Box>();
  const lists: RecordList[] = [];
  for (const list of ranked(candidates.map((candidate) => gather(candidate.boxes, boxes)))) {
    const parts = list.boxes.flat();
    if (parts.some((part) => taken.has(part))) continue;
    for (const part of parts) taken.add(part);
    lists.push({ ...list, records: list.boxes.map((record) => record.map((part) => part.element)) });
  }

  return lists;
}
