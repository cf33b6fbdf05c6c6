import type { Element } from 'domhandler';
import { median } from '../../../numbers.ts';
import { holds } from '../../boxes.ts';
import { kindOf } from '../../dom.ts';
import type { SampleBox } from './survey.ts';

export interface Stretch {
  start: number;
  end: number;
}

/** A body, and the stretch of its page's boxes that may hold its author, time and id. */
export interface Region extends Stretch {
  body: SampleBox;
  /** The other posts within it: replies and comments. */
  holes: Stretch[];
}

/** Tables within tables put a body this far below the row that also holds its author. */
const MAX_CLIMB = 12;
/** A post may be spread over this many sibling rows on either side of its body's. */
const MAX_SIBLINGS = 6;

/** Climbs from a body for as long as no other body comes into the same element. */
function climb(body: SampleBox, neighbours: SampleBox[], limit: number): { top: SampleBox; height: number } {
  let top = body;
  let height = 0;
  for (; top.parent && height < limit && !neighbours.some((other) => holds(top.parent as SampleBox, other)); height++)
    top = top.parent;
  return { top, height };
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

export const stretchOf = ({ index, end }: SampleBox): Stretch => ({ start: index, end });
export const isIn = (index: number, { start, end }: Stretch): boolean => start <= index && index < end;

/** The sum over a stretch, less its holes. */
export function countIn(totals: number[], within: Stretch, holes: Stretch[]): number {
  const over = ({ start, end }: Stretch): number => (totals[end] ?? 0) - (totals[start] ?? 0);
  return holes.reduce(
    (count, hole) => count - (isIn(hole.start, within) ? over({ ...hole, end: Math.min(hole.end, within.end) }) : 0),
    over(within),
  );
}

export const countInside = (totals: number[], { body, holes }: Region): number =>
  countIn(totals, stretchOf(body), holes);
export const countAround = (totals: number[], region: Region): number =>
  countIn(totals, region, region.holes) - countInside(totals, region);

/** For a post with no neighbour to bound it: the height at which a date and a name have come into view. */
function heightOfByline(body: SampleBox, holes: Stretch[]): number {
  const { dates, names } = body.survey.totals;
  let firstFind = 0;
  let top = body;
  for (let height = 1; top.parent && height <= MAX_CLIMB; height++) {
    top = top.parent;
    const region = { ...stretchOf(top), body, holes };
    const finds = Number(countAround(dates, region) > 0) + Number(countAround(names, region) > 0);
    if (finds === 2) return height;
    if (finds === 1) firstFind ||= height;
  }
  return firstFind;
}

/** The stretches that follow a body within a region, each outside the one before. `all` is in document order. */
function holesIn(within: Stretch, body: SampleBox, all: Stretch[]): Stretch[] {
  const holes: Stretch[] = [];
  for (const hole of all)
    if (hole.start > body.index && hole.start < within.end && hole.start >= (holes.at(-1)?.end ?? 0)) holes.push(hole);
  return holes;
}

/**
 * The region of each body, given in document order. Rows between two bodies count for both, and learning later sees
 * on which side a field is found for every post. Posts of `others` layouts bound it above, and are holes in it below.
 */
export function regionsOf(bodies: SampleBox[], others: Region[] = []): Region[] {
  const othersByPage = Map.groupBy(
    others.toSorted((a, b) => a.start - b.start),
    ({ body }) => body.survey,
  );
  const nests = bodies.some(
    (body, i) => bodies[i + 1]?.survey === body.survey && holds(body, bodies[i + 1] as SampleBox),
  );
  if (nests) {
    const byPage = Map.groupBy(bodies, ({ survey }) => survey);
    return bodies.map((body) => ({
      ...stretchOf(body),
      body,
      holes: holesIn(stretchOf(body), body, (byPage.get(body.survey) ?? []).map(stretchOf)),
    }));
  }
  const placed = bodies.map((body, i) => {
    const peers = [bodies[i - 1], bodies[i + 1]].filter((peer): peer is SampleBox => peer?.survey === body.survey);
    const onPage = othersByPage.get(body.survey) ?? [];
    const above = onPage.findLast((other) => other.body.index < body.index)?.body;
    // The other post's own region may reach up over this one, and then only its body is in the way.
    const below = onPage.filter((other) => other.body.index > body.index);
    const holes = below.map((other) => (other.start > body.index ? other : stretchOf(other.body)));
    return {
      body,
      peers,
      holes,
      next: below[0]?.body,
      bounds: above && !holds(above, body) ? [...peers, above] : peers,
    };
  });
  const inLists = placed
    .filter(({ peers }) => peers.length > 0)
    .map((post) => ({ ...post, ...climb(post.body, post.bounds, MAX_CLIMB) }));
  const usualHeight = inLists.length > 0 ? median(inLists.map(({ height }) => height)) : undefined;
  const gaps = inLists.flatMap(({ top, body, peers }) =>
    peers.some(({ index }) => index > body.index) ? rowsBeside(top, 1, peers, MAX_SIBLINGS) : [],
  );
  const usualRows = median(gaps);
  return placed.map(({ body, bounds, holes, next }) => {
    const { top } = climb(
      body,
      bounds,
      usualHeight ?? heightOfByline(body, holesIn({ start: 0, end: Infinity }, body, holes)),
    );
    const edge = (step: 1 | -1): SampleBox =>
      top.parent?.children[top.position + step * rowsBeside(top, step, next ? [...bounds, next] : bounds, usualRows)] ??
      top;
    const within = { start: edge(-1).index, end: edge(1).end };
    return { ...within, body, holes: holesIn(within, body, holes) };
  });
}
