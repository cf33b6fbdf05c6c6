import type { Locator } from '../../../../../shared/template.ts';
import { shareOf } from '../../../numbers.ts';
import type { FoundDate } from '../../dates/parse-date.ts';
import { MAX_DATE_LINE_LENGTH } from '../../dates/shows-time.ts';
import { timeOf } from '../read/time-value.ts';
import type { Region } from './regions.ts';
import { chooseSlots, collectSlots, locatorsFor, type PostSample, type Slot } from './slots.ts';
import type { SampleBox } from './survey.ts';

const WEIGHT = { base: 1, hasTime: 1.5, inOrder: 1.5, distinct: 1, linked: 0.3, published: 1 };
const FACTOR = { otherDate: 0.1, noDay: 0.3, inBody: 0.5, after: 0.9 };
/** Below this, the best slot holds only dates of joining or editing. */
const MIN_QUALITY = 0.7;
/** A day and a time of day with nothing else. */
const MAX_JOINED_LENGTH = 45;

function timeAt(box: SampleBox, { body }: Region): [string, FoundDate][] {
  // The day and the time of day may stand in two elements, which only their parent reads together.
  const joinsParts = box.text <= MAX_JOINED_LENGTH && box.children.some(({ date }) => date && !date.hasTime);
  const date = (box.date || joinsParts) && box !== body ? timeOf(box.element, box.survey.context) : null;
  return date && (box.date || date.hasTime) ? [['', date]] : [];
}

function qualityOf(slot: Slot<FoundDate>): number {
  const entries = [...slot.fillers].map(([, { box, value }]) => ({ box, date: value }));
  const share = (test: (entry: (typeof entries)[number]) => unknown): number => shareOf(entries, test);
  const steps = entries.flatMap(({ box, date }, i) => {
    const previous = entries[i - 1];
    return previous?.box.survey === box.survey && previous.date.iso && date.iso
      ? Number(date.iso >= previous.date.iso)
      : [];
  });
  const rising = steps.length > 0 ? shareOf(steps, Boolean) : 1;
  const quality =
    WEIGHT.base +
    WEIGHT.hasTime * share(({ date }) => date.hasTime) +
    WEIGHT.inOrder * Math.abs(2 * rising - 1) +
    (WEIGHT.distinct * new Set(entries.map(({ date }) => date.iso ?? date.text)).size) / entries.length +
    WEIGHT.linked * share(({ box }) => box.isInLink || box.element.name === 'time') +
    WEIGHT.published * share(({ box }) => /publish|created/.test(box.names) && box.element.name !== 'meta');
  const factors = [
    FACTOR.otherDate ** share(({ box }) => (box.date ? box : box.children.find(({ date }) => date))?.isOtherDate),
    FACTOR.noDay ** share(({ date }) => !date.iso && date.orders.length === 0),
    slot.isInBody ? FACTOR.inBody : 1,
    slot.side === 'after' ? FACTOR.after : 1,
  ];
  const scaled = factors.reduce((product, factor) => product * factor, quality);
  return scaled >= MIN_QUALITY ? scaled : 0;
}

export const learnTime = ({ regions, isIgnored }: PostSample): Locator[] =>
  locatorsFor(chooseSlots(collectSlots(regions, timeAt), regions, qualityOf), MAX_DATE_LINE_LENGTH, isIgnored);
