import type { Element } from 'domhandler';
import { median } from '../../../numbers.ts';
import { holds } from '../../boxes.ts';
import { kindOf } from '../../dom.ts';
import { type SampleBox, sumOver } from './survey.ts';

/** A body, and the stretch of its page's boxes that may hold its author, time and id. */
export interface Region {
  body: SampleBox;
  start: number;
  end: number;
}

/** Tables within tables put a body this far below the row that also holds its author. */
const MAX_CLIMB = 12;
/** A post may be spread over this many sibling rows on either side of its body's. */
const MAX_SIBLINGS = 6;

/** The count of a kind of mark in a region, outside its body. */
export function countAround({ body, start, end }: Region, kind: 'dates' | 'names' | 'prose'): number {
  const totals = body.survey.totals[kind];
  return sumOver(totals, start, end) - sumOver(totals, body.index, body.end);
}

/** Climbs from a body for as long as no other body comes into the same element. */
function climb(body: SampleBox, neighbours: SampleBox[], limit: number): { top: SampleBox; height: number } {
  let top = body;
  let height = 0;
  for (; top.parent && height < limit && !neighbours.some((other) => holds(top.parent as SampleBox, other)); height++)
    top = top.parent;
  return { top, height };
}

/** For a post with no neighbour to bound it: the height at which a date and a name have come into view. */
function heightOfByline(body: SampleBox): number {
  let firstFind = 0;
  let top = body;
  for (let height = 1; top.parent && height <= MAX_CLIMB; height++) {
    top = top.parent;
    const region = { body, start: top.index, end: top.end };
    const finds = Number(countAround(region, 'dates') > 0) + Number(countAround(region, 'names') > 0);
    if (finds === 2) return height;
    if (finds === 1) firstFind ||= height;
  }
  return firstFind;
}

const isSameKind = (first: Element, second: Element): boolean =>
  first.name === second.name && kindOf(first) === kindOf(second);

/** How many siblings on one side of `top` may be rows of the same post. */
function rowsBeside(top: SampleBox, step: 1 | -1, neighbours: SampleBox[], limit: number): number {
  let count = 0;
  for (; count < limit; count++) {
    const sibling = top.parent?.children[top.position + step * (count + 1)];
    if (!sibling || neighbours.some((other) => holds(sibling, other))) break;
    // The like of a whole post is another post, one without such a body.
    if (top.element.name !== 'tr' && kindOf(top.element) && isSameKind(sibling.element, top.element)) break;
  }
  return count;
}

/**
 * The region of each body, given in document order. Rows between two bodies count for both, and learning later
 * sees on which side a field is found for every post. `others` are bodies of another layout, which only bound.
 */
export function regionsOf(bodies: SampleBox[], others: SampleBox[] = []): Region[] {
  const othersByPage = Map.groupBy(others, (other) => other.survey);
  const placed = bodies.map((body, i) => {
    const peers = [bodies[i - 1], bodies[i + 1]].filter((peer): peer is SampleBox => peer?.survey === body.survey);
    const onPage = othersByPage.get(body.survey) ?? [];
    const bounds = [onPage.findLast(({ index }) => index < body.index), onPage.find(({ index }) => index > body.index)];
    return { body, peers, neighbours: [...peers, ...bounds.filter((bound) => bound !== undefined)] };
  });
  const inLists = placed
    .filter(({ peers }) => peers.length > 0)
    .map((post) => ({ ...post, ...climb(post.body, post.neighbours, MAX_CLIMB) }));
  const usualHeight = inLists.length > 0 ? median(inLists.map(({ height }) => height)) : undefined;
  const gaps = inLists.flatMap(({ top, body, peers }) =>
    peers.some(({ index }) => index > body.index) ? rowsBeside(top, 1, peers, MAX_SIBLINGS) : [],
  );
  const usualRows = median(gaps);
  return placed.map(({ body, neighbours }) => {
    const { top } = climb(body, neighbours, usualHeight ?? heightOfByline(body));
    const edge = (step: 1 | -1): SampleBox =>
      top.parent?.children[top.position + step * rowsBeside(top, step, neighbours, usualRows)] ?? top;
    return { body, start: edge(-1).index, end: edge(1).end };
  });
}
