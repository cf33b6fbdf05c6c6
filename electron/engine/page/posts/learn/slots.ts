import type { Locator, TextPart } from '../../../../../shared/template.ts';
import type { Features } from '../../../ml/linear.ts';
import { shareOf } from '../../../numbers.ts';
import { holds } from '../../boxes.ts';
import { kindOf } from '../../dom.ts';
import type { Matcher } from '../../select.ts';
import { isAtEdge } from '../read/own-nodes.ts';
import { isWhole } from '../read/text-part.ts';
import type { ListedThread } from '../sample.ts';
import { buildSelector } from './build-selector.ts';
import type { Candidate, Judge, Question } from './judge.ts';
import { chanceOf } from './judge.ts';
import type { Region } from './regions.ts';
import { isIn } from './regions.ts';
import type { SampleBox } from './survey.ts';
import { isLoose } from './survey.ts';

export interface Filler<Value> {
  box: SampleBox;
  value: Value;
}

/** One place that recurs in posts, and what each post has there. */
export interface Slot<Value> {
  side: Locator['side'];
  isInBody: boolean;
  /** The part of each element's text that gives the value. */
  part: TextPart;
  fillers: Map<Region, Filler<Value>>;
}

/** Learning looks at this many posts and this far into each, which bounds its work on any page. */
const MAX_POSTS = 150;
const MAX_BOXES_AROUND = 600;
/** A byline inside a body is near its surface; deeper down is what the author wrote. */
const MAX_DEPTH_IN_BODY = 4;
const MAX_SLOTS = 3;
/** The best slot is taken unless it is this unlikely; a further one must be more likely right than wrong. */
const LEAST_CHANCE = { first: 0.15, further: 0.5 };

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
  judge: Judge;
}

export function sampleOf(own: Region[], others: Region[], judge: Judge): PostSample {
  const ignored = new Set([...own.slice(MAX_POSTS), ...others].flatMap(boxesAround).map(({ element }) => element));
  const regions = own.slice(0, MAX_POSTS);
  for (const { element } of regions.flatMap(boxesAround)) ignored.delete(element);
  return { regions, judge, isIgnored: (element) => ignored.has(element) };
}

/** Aligns the posts. `valuesOf` gives what a box offers for the field, by the way in which it is read. */
export function collectSlots<Value>(
  regions: Region[],
  valuesOf: (box: SampleBox, region: Region) => [way: string | TextPart, value: Value][],
): Slot<Value>[] {
  const slots = new Map<string, Slot<Value>>();
  for (const region of regions) {
    const { body } = region;
    for (const box of boxesAround(region)) {
      const values = box.isInQuote && !body.isInQuote ? [] : valuesOf(box, region);
      for (const place of values.length > 0 ? placesOf(box, body) : []) {
        for (const [way, value] of values) {
          const key = `${place} ${JSON.stringify(way)}`;
          const slot = slots.get(key) ?? {
            side: box.index <= body.index ? 'before' : 'after',
            isInBody: box !== body && holds(body, box),
            part: typeof way === 'string' ? {} : way,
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

const isApart = (first: SampleBox | undefined, second: SampleBox): boolean =>
  !!first && !holds(first, second) && !holds(second, first);

export const boxesIn = <Value>({ fillers }: Slot<Value>): SampleBox[] => [...fillers.values()].map(({ box }) => box);

/** A locator for each slot, and last one for the element around the first, for posts whose markup the samples lack. */
export function locatorsFor<Value>(
  slots: Slot<Value>[],
  maxTextAround: number,
  { regions, isIgnored }: PostSample,
): Locator[] {
  // Each of these gives the right value too, so no selector needs to be narrowed to shut them out.
  const right = new Set(
    slots
      .flatMap(boxesIn)
      .flatMap(({ element, parent }) => (parent?.children.length === 1 ? [element, parent.element] : element)),
  );
  // In a post that gave no value, the field's own element is empty or unreadable.
  const kindAt = (box: SampleBox): string => `${firstClass(box)} ${firstClass(box.parent)}`;
  const kinds = new Set(slots.flatMap(boxesIn).flatMap((box) => (box.names ? kindAt(box) : [])));
  for (const box of regions.filter((region) => !slots.some(({ fillers }) => fillers.has(region))).flatMap(boxesAround))
    if (kinds.has(kindAt(box))) right.add(box.element);
  const isHarmless: Matcher = (element) => right.has(element) || isIgnored(element);
  const locators = slots.map((slot) => ({ ...locatorFor(boxesIn(slot), slot.side, isHarmless), ...slot.part }));
  const [first] = slots;
  if (!first || !isWhole(first.part)) return withoutRepeats(locators);
  const around = [...first.fillers].flatMap(([{ body }, { box }]) => {
    const wrapper = box.element.name !== 'a' && box.parent?.element.name === 'a' ? box.parent.parent : box.parent;
    return wrapper && !holds(wrapper, body) && wrapper.text <= maxTextAround ? wrapper : [];
  });
  if (around.length === first.fillers.size) locators.push(locatorFor(around, first.side, isHarmless));
  return withoutRepeats(locators);
}

/** A region's boxes, without those of the posts in it. */
export function boxesAround({ body, start, end, holes }: Region): SampleBox[] {
  const { boxes } = body.survey;
  const outside = (from: number, to: number): SampleBox[] =>
    [{ end: from }, ...holes].flatMap((hole, at) =>
      boxes.slice(Math.max(hole.end, from), Math.min(holes[at]?.start ?? to, to)),
    );
  return [
    ...outside(Math.max(start, body.index - MAX_BOXES_AROUND), Math.min(body.end, body.index + MAX_BOXES_AROUND)),
    ...outside(body.end, end).slice(0, MAX_BOXES_AROUND),
  ];
}

export interface SlotCandidate<Value> extends Candidate {
  slot: Slot<Value>;
  /** The share of the posts that it fills. */
  coverage: number;
}

/** The slot that should be right in the most posts, and then others for the posts that it leaves without a value: guests', say. */
export function chooseSlots<Value>(
  rated: { slot: Slot<Value>; chance: number }[],
  regions: Region[],
  least = LEAST_CHANCE.first,
): Slot<Value>[] {
  const chosen: Slot<Value>[] = [];
  let open = regions;
  while (open.length > 0 && chosen.length < MAX_SLOTS) {
    // A place that is also filled where the field was already found holds something else.
    const isAlternative = ({ fillers }: Slot<Value>): boolean =>
      shareOf([...fillers], ([region, { box }]) => chosen.some((slot) => isApart(slot.fillers.get(region)?.box, box))) <
      0.5;
    const [best] = rated
      .filter(
        ({ slot, chance }) => chance >= (chosen.length === 0 ? least : LEAST_CHANCE.further) && isAlternative(slot),
      )
      .map(({ slot, chance }) => ({ slot, gain: chance * shareOf(open, (region) => slot.fillers.has(region)) }))
      .sort((a, b) => b.gain - a.gain);
    if (!best || best.gain === 0) break;
    chosen.push(best.slot);
    open = open.filter((region) => !best.slot.fillers.has(region));
  }
  return chosen;
}

const isAmidWords = (box: SampleBox, body: SampleBox): boolean =>
  box !== body &&
  holds(body, box) &&
  isLoose(box) &&
  (box.parent?.looseWords ?? 0) > 0 &&
  !isAtEdge(box.element, body.element, 'start');

/** Has the judge rate each distinct slot, the likeliest first. */
export function rateSlots<Value>(
  question: Question,
  slots: Slot<Value>[],
  { regions, judge }: PostSample,
  featuresOf: (slot: Slot<Value>) => Features,
): { slot: Slot<Value>; chance: number }[] {
  const keyOf = (slot: Slot<Value>): string =>
    JSON.stringify([slot.part, [...slot.fillers.values()].map(({ box, value }) => [box.index, value])]);
  const places = new Map(regions.map((region, at) => [region, at]));
  const neighboursOf = (region: Region): Region[] =>
    [-1, 1]
      .flatMap((step) => regions[(places.get(region) ?? 0) + step] ?? [])
      .filter(({ body }) => body.survey === region.body.survey && !holds(body, region.body));
  const candidates = [...new Map(slots.map((slot) => [keyOf(slot), slot])).values()].map(
    (slot): SlotCandidate<Value> => {
      const coverage = slot.fillers.size / regions.length;
      // A row between two bodies is seen from both.
      const inOthersRow = shareOf([...slot.fillers], ([region, { box }]) =>
        neighboursOf(region).some((other) => isIn(box.index, other)),
      );
      const place = {
        coverage,
        inOthersRow,
        afterInOthersRow: slot.side === 'after' ? inOthersRow : 0,
        isLone: 1 / slot.fillers.size,
        inBody: Number(slot.isInBody),
        isAfter: Number(slot.side === 'after'),
      };
      const amidWords = shareOf([...slot.fillers], ([{ body }, { box }]) => isAmidWords(box, body));
      return { slot, coverage, features: { ...place, amidWords, ...featuresOf(slot) } };
    },
  );
  return judge(question, candidates).map(({ slot, score }) => ({ slot, chance: chanceOf(score) }));
}

/** Of the sample pages whose rows can tell, the share on which the row bears out the first post's value or the last one's. */
export function listAgreement<Value>(
  { fillers }: Slot<Value>,
  agrees: (value: Value, listed: ListedThread) => boolean,
): number {
  const pages = [...Map.groupBy(fillers, ([{ body }]) => body.survey)].filter(
    ([{ listed, isFirst, isLast }]) => listed && (isFirst || isLast),
  );
  return shareOf(pages, ([{ listed }, own]) =>
    [own[0], own.at(-1)].some((end) => end && listed && agrees(end[1].value, listed)),
  );
}

export function locatorFor(boxes: SampleBox[], side: Locator['side'], isHarmless: Matcher): Locator {
  const pages = [...new Set(boxes.map(({ survey }) => survey.page))];
  const elements = boxes.map(({ element }) => element);
  return { selector: buildSelector(elements, pages, { isHarmless, isLabel: true }), side };
}

export const withoutRepeats = (locators: Locator[]): Locator[] => [
  ...new Map(locators.map((locator) => [JSON.stringify(locator), locator])).values(),
];
