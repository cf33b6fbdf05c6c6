import type { Element } from 'domhandler';
import type { PostLayout } from '../../../../../shared/template.ts';
import { holds } from '../../boxes.ts';
import { MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import { subtreeOf } from '../../dom.ts';
import { hiddenElements } from '../../hidden.ts';
import type { Page } from '../../parse.ts';
import { MAX_USER_BOX_LENGTH } from '../read/name-value.ts';
import { rateAuthors } from './author.ts';
import { buildSelector } from './build-selector.ts';
import type { BodyGroup } from './find-bodies.ts';
import { bodiesOf } from './find-bodies.ts';
import type { SignedPost } from './furniture.ts';
import { learnFurniture } from './furniture.ts';
import { learnIdentity } from './identity.ts';
import type { Judge } from './judge.ts';
import type { Region } from './regions.ts';
import type { Filler, Slot } from './slots.ts';
import { chooseSlots, locatorsFor, sampleOf } from './slots.ts';
import { rateTimes } from './time.ts';

/** Nearly every site names its authors, so the likeliest place is taken even where it looks odd, as a bare name after the text does. */
const LEAST_AUTHOR_CHANCE = 0.04;

/** The value that the first of some slots has for each post. */
function valuesIn<Value>(slots: Slot<Value>[]): Map<Region, Filler<Value>> {
  return new Map(slots.toReversed().flatMap(({ fillers }) => [...fillers]));
}

/** `groups` are all the markups, in the order in which the template will try them. */
export function learnLayout(group: BodyGroup, groups: BodyGroup[], pages: Page[], judge: Judge): PostLayout {
  const sample = sampleOf(
    group.regions,
    groups.flatMap((other) => (other === group ? [] : other.regions)),
    judge,
  );
  const { regions, isIgnored } = sample;
  const elementsOf = (layout: BodyGroup): Element[] => bodiesOf(layout).map(({ element }) => element);
  const taken = new Set(groups.slice(0, groups.indexOf(group)).flatMap(elementsOf));
  const hidden = new Set(pages.flatMap((page) => [...hiddenElements(page)].flatMap((root) => subtreeOf(root))));
  const isHarmless = (element: Element): boolean => taken.has(element) || hidden.has(element);
  const body = buildSelector(elementsOf(group), pages, { isHarmless, judge });

  const authorSlots = chooseSlots(rateAuthors(sample), regions, LEAST_AUTHOR_CHANCE);
  const authors = valuesIn(authorSlots);
  const timeSlots = chooseSlots(
    rateTimes(sample, new Map(authors.entries().map(([region, { value }]) => [region, value.text]))),
    regions,
  );
  const times = valuesIn(timeSlots);
  const posts = regions.map(
    (region): SignedPost => ({
      region,
      author: authors.get(region)?.value.text,
      byline: [authors.get(region), times.get(region)].flatMap((filler) => filler?.box ?? []),
    }),
  );
  const furniture = learnFurniture(posts, body, judge);
  const isRecord = posts.some(
    ({ region, byline }) =>
      region.holes.some(({ start }) => start < region.body.end) ||
      (byline.length === 2 && byline.every((box) => box !== region.body && holds(region.body, box))),
  );
  const extent = regions[0]?.body.run ? 'run' : isRecord ? 'record' : undefined;
  const shown = { ...sample, isIgnored: (element: Element): boolean => isIgnored(element) || hidden.has(element) };
  return {
    body,
    author: locatorsFor(authorSlots, MAX_USER_BOX_LENGTH, shown),
    time: locatorsFor(timeSlots, MAX_DATE_LINE_LENGTH, shown),
    ...learnIdentity(shown),
    isOpening: group.role === 'opening',
    ...(group.role === 'comments' && { isComment: true }),
    ...(extent && { extent }),
    ...(furniture.length > 0 && { furniture }),
  };
}
