import type { Locator } from '../../../../../shared/template.ts';
import { shareOf } from '../../../numbers.ts';
import { holds } from '../../boxes.ts';
import { kindOf } from '../../dom.ts';
import type { Matcher } from '../../select.ts';
import { buildSelector } from './build-selector.ts';
import type { Region } from './regions.ts';
import type { SampleBox } from './survey.ts';

export interface Filler<Value> {
  box: SampleBox;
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
const MAX_BOXES_AROUND = 600;
/** A byline inside a body is near its surface; deeper down is what the author wrote. */
const MAX_DEPTH_IN_BODY = 3;
/** A further slot must be at least this good beside the first, in the posts that are still without a value. */
const FURTHER_SLOT_SHARE = 0.45;
const MAX_SLOTS = 3;

const firstClass = (box: SampleBox | null): string => (box ? kindOf(box.element) : '');

/** The ways to say where a box is, seen from the body. Each copes with another kind of difference between posts. */
function placesOf(box: SampleBox, body: SampleBox): string[] {
  let tags = '';
  let positions = '';
  let fork = box;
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
  const route = `${box.index <= body.index} ${height}${tags}`;
  return [
    `${route} at${positions}`,
    `${route} as ${firstClass(box)} in ${firstClass(box.parent)}`,
    `${route} in ${firstClass(box.parent)}`,
  ];
}

function rowOf(body: SampleBox, list: SampleBox): SampleBox {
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
  const ignored = new Set([...own.slice(MAX_POSTS), ...others].flatMap(boxesAround).map(({ element }) => element));
  const regions = own.slice(0, MAX_POSTS);
  for (const { element } of regions.flatMap(boxesAround)) ignored.delete(element);
  return { regions, isIgnored: (element) => ignored.has(element) };
}

export function boxesAround({ body, start, end }: Region): SampleBox[] {
  const { boxes } = body.survey;
  return [
    ...boxes.slice(Math.max(start, body.index - MAX_BOXES_AROUND), Math.min(body.end, body.index + MAX_BOXES_AROUND)),
    ...boxes.slice(body.end, Math.min(end, body.end + MAX_BOXES_AROUND)),
  ];
}

/** Aligns the posts. `valuesOf` gives what a box offers for the field, by the way in which it is read. */
export function collectSlots<Value>(
  regions: Region[],
  valuesOf: (box: SampleBox, region: Region) => [way: string, value: Value][],
): Slot<Value>[] {
  const slots = new Map<string, Slot<Value>>();
  for (const region of regions) {
    const { body } = region;
    for (const box of boxesAround(region)) {
      const values = box.isInQuote && !body.isInQuote ? [] : valuesOf(box, region);
      for (const place of values.length > 0 ? placesOf(box, body) : []) {
        for (const [way, value] of values) {
          const key = `${place} ${way}`;
          const slot = slots.get(key) ?? {
            side: box.index <= body.index ? 'before' : 'after',
            isInBody: box !== body && holds(body, box),
            fillers: new Map(),
          };
          slots.set(key, slot);
          if (!slot.fillers.has(region)) slot.fillers.set(region, { box, value });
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
      shareOf([...fillers], ([region, { box }]) =>
        chosen.some(({ slot }) => isApart(slot.fillers.get(region)?.box, box)),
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

const isApart = (first: SampleBox | undefined, second: SampleBox): boolean =>
  !!first && !holds(first, second) && !holds(second, first);

export function locatorFor(boxes: SampleBox[], side: Locator['side'], isIgnored: Matcher): Locator {
  const pages = [...new Set(boxes.map(({ survey }) => survey.page))];
  return {
    selector: buildSelector(
      boxes.map(({ element }) => element),
      pages,
      { isHarmless: isIgnored, isLabel: true },
    ),
    side,
  };
}

export const boxesIn = <Value>({ fillers }: Slot<Value>): SampleBox[] => [...fillers.values()].map(({ box }) => box);

export const withoutRepeats = (locators: Locator[]): Locator[] => [
  ...new Map(locators.map((locator) => [locator.side + locator.selector, locator])).values(),
];

/** A locator for each slot, and last one for the element around the first, for posts whose markup the samples lack. */
export function locatorsFor<Value>(slots: Slot<Value>[], maxTextAround: number, isIgnored: Matcher): Locator[] {
  // Each of these gives the right value too, so no selector needs to be narrowed to shut them out.
  const right = new Set(
    slots
      .flatMap(boxesIn)
      .flatMap(({ element, parent }) => (parent?.children.length === 1 ? [element, parent.element] : element)),
  );
  const isHarmless: Matcher = (element) => right.has(element) || isIgnored(element);
  const locators = slots.map((slot) => locatorFor(boxesIn(slot), slot.side, isHarmless));
  const [first] = slots;
  if (!first) return locators;
  const around = [...first.fillers].flatMap(([{ body }, { box }]) => {
    const wrapper = box.element.name !== 'a' && box.parent?.element.name === 'a' ? box.parent.parent : box.parent;
    return wrapper && !holds(wrapper, body) && wrapper.text <= maxTextAround ? wrapper : [];
  });
  if (around.length === first.fillers.size) locators.push(locatorFor(around, first.side, isHarmless));
  return withoutRepeats(locators);
}
