import type { IdLocator, Locator, PostLayout } from '../../../../../shared/template.ts';
import type { Features } from '../../../ml/linear.ts';
import { mean, shareOf } from '../../../numbers.ts';
import { isProfileUrl } from '../../../url/profile.ts';
import { holds } from '../../boxes.ts';
import { idIn } from '../read/locate.ts';
import type { Region } from './regions.ts';
import { boxesIn, chooseSlots, collectSlots, locatorFor, type PostSample, rateSlots, type Slot } from './slots.ts';
import { type SampleBox, shortTextOf } from './survey.ts';

export interface Id extends Pick<IdLocator, 'attribute' | 'prefix'> {
  id: string;
}

const ID_ATTRIBUTE = /^(?:id|data-(?:.*id|post|comment|content))$/;
const OTHERS_ID = /user|uid|author|member|avatar|profile|thread|topic|tid|forum|parent|index|position/i;
const NUMBER_IN_URL = /([#?&;/.-][a-z_-]{1,20}[=/-]?)(\d+)(?!\w)/gi;
const ACTION_URL =
  /quote|reply(?:to|\.|&)|=reply|report|like|react|edit|delete|share|vote|print|login|bookmark|=pm|^javascript|^mailto/i;
/** So many places giving the same id leave no doubt. */
const FULL_AGREEMENT = 4;
const MAX_ID_LENGTH = 80;
const MIN_COVERAGE = 0.6;
/** With fewer samples, a kind of post that has no id may just not have come up. */
const MIN_POSTS_FOR_ALWAYS = 10;

const isFrame = (box: SampleBox, body: SampleBox): boolean =>
  body.times > 0 && (box.times > 0 || box.text === 0) && box.words < 1 && !box.isInQuote;

function idsAt(box: SampleBox, { body }: Region): [string, Id][] {
  const { element } = box;
  // In a body, only what its template made can carry the id.
  if (box !== body && holds(body, box) && !body.run && !isFrame(box, body)) return [];
  const ways: Pick<IdLocator, 'attribute' | 'prefix'>[] = [];
  for (const [attribute, value] of Object.entries(element.attribs)) {
    if (attribute === 'href' && !isProfileUrl(value)) {
      for (const [, prefix = ''] of value.matchAll(NUMBER_IN_URL)) ways.push({ attribute, prefix });
    } else if (
      (ID_ATTRIBUTE.test(attribute) || (attribute === 'name' && element.name === 'a')) &&
      value.length <= MAX_ID_LENGTH
    ) {
      const prefix = /^(\D+)\d+$/.exec(value)?.[1];
      if (prefix) ways.push({ attribute, prefix });
      // An id that is no number may be a widget's, made up anew for each visit.
      if (/^\d+$/.test(value) || attribute === 'name' || holds(box, body) || box.survey.linkTargets.has(value))
        ways.push({ attribute, prefix: '' });
    }
  }
  return ways.flatMap((way) => {
    const id = idIn(element, way);
    const isOthers =
      OTHERS_ID.test(way.attribute + way.prefix) || (/^\D+\d+$/.test(id ?? '') && OTHERS_ID.test(id ?? ''));
    return id && !isOthers ? [[`${way.attribute} ${way.prefix}`, { ...way, id }]] : [];
  });
}

/** Numbers that count up by one from the top of a page are places in the thread, which shift when a post is deleted. */
function arePositions(entries: { body: SampleBox; id: string }[]): boolean {
  const numberOf = (id: string | undefined): number => Number(/^\D*(\d+)$/.exec(id ?? '')?.[1]);
  const pages = [...Map.groupBy(entries, ({ body }) => body.survey).values()];
  const countsUp = pages.every((page) => page.every(({ id }, i) => numberOf(id) === numberOf(page[0]?.id) + i));
  return countsUp && pages.filter((page) => numberOf(page[0]?.id) <= 1).length >= pages.length / 2;
}

const entriesOf = ({ fillers }: Slot<Id>): (Id & { region: Region; body: SampleBox; box: SampleBox })[] =>
  [...fillers].map(([region, { box, value }]) => ({ region, body: region.body, box, ...value }));

function mayBeId(slot: Slot<Id>): boolean {
  const entries = entriesOf(slot);
  const byId = [...Map.groupBy(entries, ({ id }) => id).values()];
  // An id may recur only where the same post is shown again.
  const isUnique = byId.every(([first, ...rest]) => rest.every(({ body }) => body.text === first?.body.text));
  return isUnique && !arePositions(entries) && (byId.length > 1 || /\d/.test(entries[0]?.id ?? ''));
}

function idFeatures(slot: Slot<Id>, agreement: Map<Region, Map<string, Set<SampleBox>>>): Features {
  const entries = entriesOf(slot);
  const share = (test: (entry: (typeof entries)[number]) => unknown): number => shareOf(entries, test);
  return {
    aroundBody: share(({ box, body }) => holds(box, body)),
    isAnchor: share(({ attribute }) => attribute === 'id' || attribute === 'name'),
    isInLink: share(({ attribute }) => attribute === 'href'),
    leadsElsewhere: share(({ attribute, box }) => attribute === 'href' && !box.element.attribs.href?.includes('#')),
    isLinkTarget: share(({ box, id, prefix }) => box.survey.linkTargets.has(prefix + id)),
    isNumber: share(({ id }) => /^\d+$/.test(id)),
    isInOwnUrl: share(({ id, box }) => box.survey.page.url.match(/\d+/g)?.includes(id)),
    agreed: mean(
      entries.map(({ region, id }) => Math.min(1, (agreement.get(region)?.get(id)?.size ?? 0) / FULL_AGREEMENT)),
    ),
  };
}

/** Another element that gives the same ids, for posts that the site marks up specially, such as an accepted answer. */
function standIn(chosen: Slot<Id> | undefined, slots: Slot<Id>[]): Slot<Id>[] {
  const agrees = (slot: Slot<Id>): boolean =>
    [...(chosen?.fillers ?? [])].every(([region, { box, value }]) => {
      const other = slot.fillers.get(region);
      return other?.value.id === value.id && other.box !== box;
    });
  return chosen ? slots.filter(agrees).slice(0, 1) : [];
}

function learnPermalink({ regions, isIgnored }: PostSample, ids: Slot<Id>[]): Locator[] {
  const linkAt = (box: SampleBox, region: Region): [string, string][] => {
    const { href } = box.element.attribs;
    const id = ids.map(({ fillers }) => fillers.get(region)?.value.id).find(Boolean);
    if (
      !href ||
      !id ||
      (holds(region.body, box) && !region.body.run && !isFrame(box, region.body)) ||
      isProfileUrl(href) ||
      ACTION_URL.test(href.replace(/\/[\w-]{25,}/g, ''))
    )
      return [];
    return href.match(/\d+/g)?.includes(/^\D*(\d+)$/.exec(id)?.[1] ?? '') || href.endsWith(`#${id}`)
      ? [['', href]]
      : [];
  };
  const showsPlace = (box: SampleBox): boolean =>
    box.date !== null || box.children.some(({ date }) => date) || /^#?\d+$/.test(shortTextOf(box));
  // All of these name the post. The best also jumps to it, and is shown as its time or number.
  const chanceFor = ({ fillers }: Slot<string>): number =>
    mean([...fillers.values()].flatMap(({ box, value }) => [1, 1, Number(/.#./.test(value)), Number(showsPlace(box))]));
  return chooseSlots(
    collectSlots(regions, linkAt).map((slot) => ({ slot, chance: chanceFor(slot) })),
    regions,
  ).map((slot) => locatorFor(boxesIn(slot), slot.side, isIgnored));
}

/** Where posts carry the site's own id, and the link that leads to each. */
export function learnIdentity(sample: PostSample): Pick<PostLayout, 'id' | 'permalink' | 'isAlwaysIdentified'> {
  const { regions, isIgnored } = sample;
  const slots = collectSlots(regions, idsAt);
  const agreement = new Map(regions.map((region) => [region, new Map<string, Set<SampleBox>>()]));
  for (const [region, { box, value }] of slots.flatMap(({ fillers }) => [...fillers])) {
    const byId = agreement.get(region);
    byId?.set(value.id, (byId.get(value.id) ?? new Set<SampleBox>()).add(box));
  }
  const best = chooseSlots(
    rateSlots('id', slots.filter(mayBeId), sample, (slot) => idFeatures(slot, agreement)),
    regions,
  );
  // What only a few posts carry is the id of something in them, such as an attachment.
  const chosen =
    shareOf(regions, (region) => best.some(({ fillers }) => fillers.has(region))) >= MIN_COVERAGE ? best : [];
  const id = [...chosen, ...standIn(chosen[0], slots)].map((slot) => {
    const { attribute = 'id', prefix = '' } = [...slot.fillers.values()][0]?.value ?? {};
    return { ...locatorFor(boxesIn(slot), slot.side, isIgnored), attribute, prefix };
  });
  const identified = shareOf(regions, (region) => chosen.some(({ fillers }) => fillers.has(region)));
  const isAlwaysIdentified = regions.length >= MIN_POSTS_FOR_ALWAYS && identified >= MIN_COVERAGE;
  return { id, permalink: learnPermalink(sample, chosen), ...(isAlwaysIdentified && { isAlwaysIdentified }) };
}
