import type { TextPart } from '../../../../../shared/template.ts';
import { HOUR_MS, MINUTE_MS } from '../../../../../shared/time.ts';
import type { Features } from '../../../ml/linear.ts';
import { shareOf } from '../../../numbers.ts';
import type { FoundDate } from '../../dates/parse-date.ts';
import { labelledDate } from '../../dates/shows-time.ts';
import { readPart } from '../read/text-part.ts';
import { timeOf } from '../read/time-value.ts';
import type { ListedThread } from '../sample.ts';
import type { Region } from './regions.ts';
import type { PostSample, Slot } from './slots.ts';
import { collectSlots, listAgreement, rateSlots } from './slots.ts';
import type { SampleBox } from './survey.ts';

/** A day and a time of day with nothing else. */
const MAX_JOINED_LENGTH = 45;
/** Lists may give the day alone, or a relative time. */
const ROW_SLACK_MS = 36 * HOUR_MS;

function timesAt(box: SampleBox, { body }: Region): [TextPart, FoundDate][] {
  const { element, survey } = box;
  if (box === body && !body.run) {
    return (box.date ? (['first', 'last'] as const) : []).flatMap((line): [TextPart, FoundDate][] => {
      const date = labelledDate(readPart(element, { line }) ?? '', survey.context);
      return date ? [[{ line }, date]] : [];
    });
  }
  // The day and the time of day may stand in two elements, which only their parent reads together.
  const joinsParts = box.text <= MAX_JOINED_LENGTH && box.children.some(({ date }) => date && !date.hasTime);
  const date = box.date || joinsParts ? timeOf(element, survey.context) : null;
  return date && (box.date || date.hasTime) ? [[{}, date]] : [];
}

function featuresOf(slot: Slot<FoundDate>, authors: Map<Region, string>): Features {
  const entries = [...slot.fillers].map(([region, { box, value }]) => ({
    box,
    date: value,
    author: authors.get(region),
  }));
  const share = (test: (entry: (typeof entries)[number]) => unknown): number => shareOf(entries, test);
  const steps = entries.flatMap(({ box, date }, i) => {
    const previous = entries[i - 1];
    return previous?.box.survey === box.survey && previous.date.iso && date.iso
      ? Number(date.iso >= previous.date.iso)
      : [];
  });
  const returning = [...Map.groupBy(entries, ({ author }) => author)].filter(
    ([author, own]) => author && own.length > 1,
  );
  const gapTo = ({ iso }: FoundDate, { time }: ListedThread): number =>
    Math.abs(Date.parse(iso ?? '') - (time ?? Number.NaN));
  return {
    hasTime: share(({ date }) => date.hasTime),
    isRelative: share(({ date }) => date.isRelative),
    hasNoDay: share(({ date }) => !date.iso && date.orders.length === 0),
    disorder: steps.length > 0 ? 1 - Math.abs(2 * shareOf(steps, Boolean) - 1) : 0,
    variety: new Set(entries.map(({ date }) => date.iso ?? date.text)).size / entries.length,
    // A date of joining never changes.
    sameForAuthor: shareOf(returning, ([, own]) => own.every(({ date }) => date.iso === own[0]?.date.iso)),
    linked: share(({ box }) => box.isInLink),
    isTimeElement: share(({ box }) => box.element.name === 'time'),
    isShown: share(({ box }) => box.text > 0),
    namedAsPublished: share(({ box }) => /publish|created/.test(box.names)),
    namedAsTime: share(({ box }) => /date|time|meta|posted/.test(`${box.names}${box.parent?.names}`)),
    labelledAsOther: share(({ box }) => (box.date ? box : box.children.find(({ date }) => date))?.isOtherDate),
    listedExactly: listAgreement(slot, (date, listed) => gapTo(date, listed) <= MINUTE_MS),
    listedRoughly: listAgreement(slot, (date, listed) => gapTo(date, listed) <= ROW_SLACK_MS),
  };
}

/** The places that may give a post's time, the likeliest first. */
export const rateTimes = (
  sample: PostSample,
  authors: Map<Region, string>,
): { slot: Slot<FoundDate>; chance: number }[] =>
  rateSlots('time', collectSlots(sample.regions, timesAt), sample, (slot) => featuresOf(slot, authors));
