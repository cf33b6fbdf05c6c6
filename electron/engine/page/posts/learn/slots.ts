import type { Locator } from '../../../../../shared/template.ts';
import { shareOf } from '../../../numbers.ts';
import type { Matcher } from '../../select.ts';
import { kindOf } from '../../tree.ts';
import { buildSelector } from './build-selector.ts';
import { holds, type Region } from './regions.ts';
import type { Spot } from './survey.ts';

export interface Filler<Value> {
  spot: Spot;
  value: Value;
}

/** One place that recurs in posts, and what each post has there. */
export interface Slot<Value> {
  side: Locator['side'];
  isInBody: boolean;
  fillers: Map<Region, Filler<Value>>;
}

/** Learning looks at this many posts and this far into each, which bounds its work on any page. */
const MAX_POSTS = 150;
const MAX_SPOTS_AROUND = 600;
/** A byline inside a body is near its surface; deeper down is what the author wrote. */
const MAX_DEPTH_IN_BODY = 3;
/** A further slot must be at least this good beside the first, in the posts that are still without a value. */
const FURTHER_SLOT_SHARE = 0.45;
const MAX_SLOTS = 3;

const firstClass = (spot: Spot | null): string => (spot ? kindOf(spot.element) : '');

/** The ways to say where a spot is, seen from the body. Each copes with another kind of difference between posts. */
function placesOf(spot: Spot, body: Spot): string[] {
  let tags = '';
  let positions = '';
  let fork = spot;
  let depth = 0;
  for (; !holds(fork, body) && fork.parent; fork = fork.parent, depth++) {
    tags += ` ${fork.element.name}`;
    // Rows of a list are counted from the body's own row.
    const ownRow = holds(fork.parent, body) && fork.parent !== body ? rowOf(body, fork.parent).position : 0;
    positions += ` ${fork.position - ownRow}`;
  }
  if (fork === body && depth > MAX_DEPTH_IN_BODY) return [];
  let height = 0;
  for (let at = body; at !== fork && at.parent; at = at.parent) height++;
  const route = `${spot.index <= body.index} ${height}${tags}`;
  return [
    `${route} at${positions}`,
    `${route} as ${firstClass(spot)} in ${firstClass(spot.parent)}`,
    `${route} in ${firstClass(spot.parent)}`,
  ];
}

function rowOf(body: Spot, list: Spot): Spot {
  let row = body;
  while (row.parent && row.parent !== list) row = row.parent;
  return row;
}

/** The posts of one layout from which its fields are learned. */
export interface PostSample {
  regions: Region[];
  /** True for the elements of other posts, which a field's selector may match or not. */
  isIgnored: Matcher;
}

export function sampleOf(own: Region[], others: Region[]): PostSample {
  const ignored = new Set([...own.slice(MAX_POSTS), ...others].flatMap(spotsOf).map(({ element }) => element));
  const regions = own.slice(0, MAX_POSTS);
  for (const { element } of regions.flatMap(spotsOf)) ignored.delete(element);
  return { regions, isIgnored: (element) => ignored.has(element) };
}

export function spotsOf({ body, start, end }: Region): Spot[] {
  const { spots } = body.survey;
  return [
    ...spots.slice(Math.max(start, body.index - MAX_SPOTS_AROUND), Math.min(body.end, body.index + MAX_SPOTS_AROUND)),
    ...spots.slice(body.end, Math.min(end, body.end + MAX_SPOTS_AROUND)),
  ];
}

/** Aligns the posts. `valuesOf` gives what a spot offers for the field, by the way in which it is read. */
export function collectSlots<Value>(
  regions: Region[],
  valuesOf: (spot: Spot, region: Region) => [way: string, value: Value][],
): Slot<Value>[] {
  const slots = new Map<string, Slot<Value>>();
  for (const region of regions) {
    const { body } = region;
    for (const spot of spotsOf(region)) {
      const values = spot.isInQuote && !body.isInQuote ? [] : valuesOf(spot, region);
      for (const place of values.length > 0 ? placesOf(spot, body) : []) {
        for (const [way, value] of values) {
          const key = `${place} ${way}`;
          const slot = slots.get(key) ?? {
            side: spot.index <= body.index ? 'before' : 'after',
            isInBody: spot !== body && holds(body, spot),
            fillers: new Map(),
          };
          slots.set(key, slot);
          if (!slot.fillers.has(region)) slot.fillers.set(region, { spot, value });
        }
      }
    }
  }
  return [...slots.values()];
}

/** The best slot, and then others for the posts that it leaves without a value: guests', say. */
export function chooseSlots<Value>(
  slots: Slot<Value>[],
  regions: Region[],
  qualityOf: (slot: Slot<Value>) => number,
): Slot<Value>[] {
  const rated = slots.map((slot) => ({ slot, quality: qualityOf(slot) })).filter(({ quality }) => quality > 0);
  const chosen: typeof rated = [];
  let open = regions;
  while (open.length > 0 && chosen.length < MAX_SLOTS) {
    const least = (chosen[0]?.quality ?? 0) * FURTHER_SLOT_SHARE;
    // A place that is also filled where the field was already found holds something else.
    const isAlternative = ({ fillers }: Slot<Value>): boolean =>
      shareOf([...fillers], ([region, { spot }]) =>
        chosen.some(({ slot }) => isApart(slot.fillers.get(region)?.spot, spot)),
      ) < 0.5;
    const [best] = rated
      .filter(({ slot, quality }) => quality >= least && isAlternative(slot))
      .map((entry) => ({ entry, score: entry.quality * shareOf(open, (region) => entry.slot.fillers.has(region)) }))
      .sort((a, b) => b.score - a.score);
    if (!best || best.score === 0) break;
    chosen.push(best.entry);
    open = open.filter((region) => !best.entry.slot.fillers.has(region));
  }
  return chosen.map(({ slot }) => slot);
}

const isApart = (first: Spot | undefined, second: Spot): boolean =>
  !!first && !holds(first, second) && !holds(second, first);

export function locatorFor(spots: Spot[], side: Locator['side'], isIgnored: Matcher): Locator {
  const pages = [...new Set(spots.map(({ survey }) => survey.page))];
  return {
    selector: buildSelector(
      spots.map(({ element }) => element),
      pages,
      { isHarmless: isIgnored, isLabel: true },
    ),
    side,
  };
}

export const spotsIn = <Value>({ fillers }: Slot<Value>): Spot[] => [...fillers.values()].map(({ spot }) => spot);

export const withoutRepeats = (locators: Locator[]): Locator[] => [
  ...new Map(locators.map((locator) => [locator.side + locator.selector, locator])).values(),
];

/** A locator for each slot, and last one for the element around the first, for posts whose markup the samples lack. */
export function locatorsFor<Value>(slots: Slot<Value>[], maxTextAround: number, isIgnored: Matcher): Locator[] {
  // Each of these gives the right value too, so no selector needs to be narrowed to shut them out.
  const right = new Set(
    slots
      .flatMap(spotsIn)
      .flatMap(({ element, parent }) => (parent?.children.length === 1 ? [element, parent.element] : element)),
  );
  const isHarmless: Matcher = (element) => right.has(element) || isIgnored(element);
  const locators = slots.map((slot) => locatorFor(spotsIn(slot), slot.side, isHarmless));
  const [first] = slots;
  if (!first) return locators;
  const around = [...first.fillers].flatMap(([{ body }, { spot }]) => {
    const box = spot.element.name !== 'a' && spot.parent?.element.name === 'a' ? spot.parent.parent : spot.parent;
    return box && !holds(box, body) && box.textLength <= maxTextAround ? box : [];
  });
  if (around.length === first.fillers.size) locators.push(locatorFor(around, first.side, isHarmless));
  return withoutRepeats(locators);
}
